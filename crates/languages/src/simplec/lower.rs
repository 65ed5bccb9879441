//! Parse tree to AST: what the course's `create_…` actions do.

use super::Rule;
use super::nodes::{BinaryOp, List, Node, UnaryOp};
use crate::ast::{AstNode, Syntax};
use crate::lowering::{self, Nodes, Plan, Rules};
use base::{NodeId, Tree};

pub fn lower(syntax: Syntax<'_>) -> (Tree<AstNode>, Nodes<Node>) {
    let lowering = Lowering { syntax, rules: Rules::new(Rule::all_rules(), syntax.vocabulary) };
    lowering::build(syntax, |node, parts, plan| lowering.node(node, parts, plan))
}

struct Lowering<'a> {
    syntax: Syntax<'a>,
    rules: Rules<Rule>,
}

/// The token under a `binary_operator` or `unary_operator`.
pub fn operator_token(syntax: Syntax<'_>, operator: NodeId) -> NodeId {
    syntax.parts(operator).next().unwrap_or(operator)
}

impl Lowering<'_> {
    fn node(&self, node: NodeId, parts: &[NodeId], plan: &mut Plan<Node>) {
        let syntax = self.syntax;
        let Some(rule) = self.rules.of(syntax, node) else { return };
        let (kind, anchor) = match (rule, parts) {
            (
                Rule::statement
                | Rule::expression
                | Rule::unary_expression
                | Rule::postfix_expression,
                &[only],
            ) => return plan.lower(only),
            (Rule::primary_expression, &[_, inner, _]) => return plan.lower(inner),
            (Rule::expression, _) => {
                return plan.chain(syntax, parts, |operator| {
                    let token = operator_token(syntax, operator);
                    (Node::Binary(BinaryOp::spelt(syntax.text(token))), token)
                });
            }
            (Rule::postfix_expression, _) => return self.indexing(parts, plan),
            (Rule::unary_expression, &[operator, operand]) => {
                let token = operator_token(syntax, operator);
                return plan.node(
                    Node::Unary(UnaryOp::spelt(syntax.text(token))),
                    token,
                    syntax.span(node),
                    [operand],
                );
            }
            (Rule::parameter_list_opt, _) => {
                return self.comma_list(List::Params, node, parts, plan);
            }
            (Rule::argument_list_opt, _) => return self.comma_list(List::Exprs, node, parts, plan),
            (Rule::type_list_opt, _) => return self.comma_list(List::Types, node, parts, plan),

            (Rule::program, _) => (Node::Prog, node),
            (Rule::declaration_list, _) => (Node::List(List::Decls), node),
            (Rule::function_list, _) => (Node::List(List::Funcs), node),
            (Rule::statement_list, _) => (Node::List(List::Stmts), node),
            (Rule::IDENTIFIER, _) => (Node::Param, node),
            (Rule::declaration, _) => (Node::Decl, parts[1]),
            (Rule::function, _) => (Node::Func, parts[0]),
            (Rule::main_function, _) => (Node::Main, parts[0]),
            (Rule::assignment_statement, _) => (Node::Assign, parts[1]),
            (Rule::compound_statement, _) => (Node::Compound, parts[0]),
            (Rule::if_statement, _) => {
                (if parts.len() > 5 { Node::IfElse } else { Node::If }, parts[0])
            }
            (Rule::while_statement, _) => (Node::While, parts[0]),
            (Rule::unary_expression, _) => (Node::Cast, parts[0]),
            _ => match self.rules.of(syntax, parts[0]) {
                Some(Rule::INT | Rule::CHAR) => (Node::PrimitiveType, parts[0]),
                Some(Rule::POINTER) => (Node::PointerType, parts[0]),
                Some(Rule::ARRAY) => (Node::ArrayType, parts[2]),
                Some(Rule::FUNCTION) => (Node::FunctionType, parts[0]),
                Some(Rule::IDENTIFIER) => {
                    (if parts.len() > 1 { Node::Call } else { Node::Ident }, parts[0])
                }
                Some(Rule::CHAR_CONSTANT) => (Node::Char, parts[0]),
                Some(Rule::STRING_LITERAL) => (Node::Str, parts[0]),
                _ => (Node::Int, parts[0]),
            },
        };
        let inner_rules =
            parts.iter().copied().filter(|&part| syntax.symbol(part).category().is_none());
        plan.node(kind, anchor, syntax.span(node), inner_rules);
    }

    fn comma_list(&self, list: List, node: NodeId, parts: &[NodeId], plan: &mut Plan<Node>) {
        let items = parts.iter().flat_map(|&items| self.syntax.parts(items).step_by(2));
        plan.node(Node::List(list), node, self.syntax.span(node), items);
    }

    /// `a[i][j]` is `(a[i])[j]`.
    fn indexing(&self, parts: &[NodeId], plan: &mut Plan<Node>) {
        let subscripts = parts[1..].chunks_exact(3);
        for subscript in subscripts.clone().rev() {
            plan.open(
                Node::Index,
                subscript[0],
                self.syntax.span(parts[0]).join(self.syntax.span(subscript[2])),
            );
        }
        plan.lower(parts[0]);
        for subscript in subscripts {
            plan.lower(subscript[1]);
            plan.close();
        }
    }
}
