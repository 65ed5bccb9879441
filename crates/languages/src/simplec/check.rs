//! The course's type rules. A broken rule gets one warning, and leaves its expression without a type,
//! which causes no more.

use super::constants::{self, literal_value};
use super::nodes::{BinaryOp, List, Node, UnaryOp};
use super::scopes::Scopes;
use super::types::{Type, TypeId, Types};
use crate::ast::{AstNode, Syntax};
use base::words::{counted, nearest};
use base::{Diagnostic, NodeId, Tree, Visit, limits};

/// The type of each expression and type node, and the value of each constant expression, by index.
pub struct Typing {
    pub types: Types,
    pub of_node: Vec<Option<TypeId>>,
    pub values: Vec<Option<i32>>,
}

pub fn check(
    tree: &Tree<AstNode>,
    kinds: &[Node],
    syntax: Syntax<'_>,
) -> (Typing, Vec<Diagnostic>) {
    let mut types = Types::default();
    let int = types.id(Type::Int);
    let typing =
        Typing { types, of_node: vec![None; kinds.len()], values: vec![None; kinds.len()] };
    let mut checker = Checker {
        tree,
        kinds,
        syntax,
        typing,
        int,
        scopes: Scopes::default(),
        result: None,
        warnings: Vec::new(),
    };
    let mut function = None;
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            Visit::Enter(node) => match kinds[node.index()] {
                Node::Func => function = Some(node),
                // A function's scope opens once its type is known, just before its declarations.
                Node::List(List::Decls) => function
                    .take()
                    .into_iter()
                    .for_each(|function| checker.enter_function(function)),
                Node::Main => checker.enter_main(),
                Node::Compound => checker.scopes.enter(),
                _ => {}
            },
            Visit::Leave(node) => checker.leave(node),
        }
    }
    (checker.typing, checker.warnings)
}

/// A rule that an expression breaks, or `None` if an operand has already broken one.
type Typed = Result<TypeId, Option<String>>;

struct Checker<'a> {
    tree: &'a Tree<AstNode>,
    kinds: &'a [Node],
    syntax: Syntax<'a>,
    typing: Typing,
    int: TypeId,
    scopes: Scopes<'a>,
    /// What the current function must return.
    result: Option<TypeId>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn text(&self, node: NodeId) -> &'a str {
        self.syntax.text(self.tree[node].anchor)
    }

    fn child(&self, node: NodeId, index: usize) -> NodeId {
        self.tree.children(node).nth(index).unwrap_or(node)
    }

    fn type_of(&self, node: NodeId, child: usize) -> Typed {
        self.typing.of_node[self.child(node, child).index()].ok_or(None)
    }

    fn named(&self, id: TypeId) -> String {
        format!("`{}`", self.typing.types.name(id))
    }

    fn warn(&mut self, node: NodeId, message: String) {
        if self.warnings.len() < limits::WARNINGS {
            self.warnings
                .push(Diagnostic::warning(self.syntax.span(self.tree[node].anchor), message));
        }
    }

    fn declare(&mut self, node: NodeId, of: Option<TypeId>) {
        if !self.scopes.declare(self.text(node), of) {
            self.warn(node, format!("`{}` is already declared in this scope", self.text(node)));
        }
    }

    fn enter_main(&mut self) {
        let types = &mut self.typing.types;
        let char = types.id(Type::Char);
        let string = types.id(Type::Pointer(char));
        let argv = types.id(Type::Pointer(string));
        self.scopes.enter();
        self.scopes.declare("argc", Some(self.int));
        self.scopes.declare("argv", Some(argv));
        self.result = Some(self.int);
    }

    fn enter_function(&mut self, node: NodeId) {
        let (name, declared) = (self.text(node), self.type_of(node, 1).ok());
        let parameters: Vec<NodeId> = self.tree.children(self.child(node, 0)).collect();
        let signature = match declared.map(|id| (id, self.typing.types.get(id))) {
            Some((_, Type::Function(types, result))) if types.len() == parameters.len() => {
                Some((types.clone(), *result))
            }
            Some((id, Type::Function(types, _))) => {
                let (has, lists) = (counted(parameters.len(), "parameter"), types.len());
                self.warn(
                    node,
                    format!("`{name}` has {has}, but its type {} lists {lists}", self.named(id)),
                );
                None
            }
            Some((id, _)) => {
                self.warn(
                    node,
                    format!(
                        "`{name}` is a function, so its type must be `function(…) -> …`, not {}",
                        self.named(id)
                    ),
                );
                None
            }
            None => None,
        };
        self.declare(node, declared.filter(|_| signature.is_some()));
        self.scopes.enter();
        for (index, &parameter) in parameters.iter().enumerate() {
            self.declare(parameter, signature.as_ref().map(|(types, _)| types[index]));
        }
        self.result = signature.map(|(_, result)| result);
    }

    fn leave(&mut self, node: NodeId) {
        let kind = self.kinds[node.index()];
        let checked = match kind {
            Node::Prog | Node::List(_) | Node::Param => return,
            Node::Decl => return self.declare(node, self.type_of(node, 0).ok()),
            Node::Compound => return self.scopes.leave(),
            Node::Func | Node::Main => return self.leave_function(node),
            Node::Assign => self.assignment(node),
            Node::If | Node::IfElse | Node::While => self
                .type_of(node, 0)
                .and_then(|cond| self.need(cond, self.int, || "a condition".to_owned())),
            Node::Ident | Node::Call => self.use_of_name(node),
            _ => self.operation(node, kind),
        };
        match checked {
            Ok(id) => self.typing.of_node[node.index()] = Some(id),
            Err(message) => {
                return message.into_iter().for_each(|message| self.warn(node, message));
            }
        }
        if !self.syntax.is_inserted(self.tree[node].anchor) {
            let operand = |index: usize| self.typing.values[self.child(node, index).index()];
            match constants::fold(kind, self.text(node), operand(0), operand(1)) {
                Ok(value) => self.typing.values[node.index()] = value,
                Err(message) => self.warn(node, message.to_owned()),
            }
        }
    }

    fn leave_function(&mut self, node: NodeId) {
        self.scopes.leave();
        let Some(returned) = self.tree.children(node).last() else { return };
        if let Some((found, wanted)) = self.typing.of_node[returned.index()].zip(self.result)
            && let Err(Some(message)) =
                self.need(found, wanted, || format!("the value that `{}` returns", self.text(node)))
        {
            self.warn(returned, message);
        }
    }

    fn need(&self, found: TypeId, wanted: TypeId, what: impl FnOnce() -> String) -> Typed {
        if found == wanted {
            Ok(found)
        } else {
            Err(Some(format!(
                "{} must be {}, but this is {}",
                what(),
                self.named(wanted),
                self.named(found)
            )))
        }
    }

    fn same(&self, node: NodeId) -> Typed {
        let (left, right) = (self.type_of(node, 0)?, self.type_of(node, 1)?);
        if left == right {
            return Ok(left);
        }
        let (sign, left, right) = (self.text(node), self.named(left), self.named(right));
        Err(Some(format!(
            "the two sides of `{sign}` must have one type, but they are {left} and {right}; only a cast converts"
        )))
    }

    fn assignment(&self, node: NodeId) -> Typed {
        self.type_of(node, 0)?;
        match self.kinds[self.child(node, 0).index()] {
            Node::Ident | Node::Index | Node::Unary(UnaryOp::Deref) => self.same(node),
            _ => Err(Some("the left side of `=` must be a name, `*e` or `a[i]`".to_owned())),
        }
    }

    fn use_of_name(&self, node: NodeId) -> Typed {
        let name = self.text(node);
        let Some(declared) = self.scopes.find(name) else {
            // Looking through every name is only worth it for a warning that will be shown.
            let in_scope = self.scopes.visible_names();
            let meant =
                (self.warnings.len() < limits::WARNINGS).then(|| nearest(name, in_scope)).flatten();
            let guess = meant.map(|meant| format!(": did you mean `{meant}`?")).unwrap_or_default();
            return Err(Some(format!("`{name}` is not declared before this use{guess}")));
        };
        let declared = declared.ok_or(None)?;
        if self.kinds[node.index()] == Node::Ident {
            return Ok(declared);
        }
        let Type::Function(parameters, result) = self.typing.types.get(declared) else {
            return Err(Some(format!(
                "`{name}` is called, but it is {}, not a function",
                self.named(declared)
            )));
        };
        let arguments = self
            .tree
            .children(self.child(node, 0))
            .map(|argument| self.typing.of_node[argument.index()]);
        let arguments: Vec<TypeId> = arguments.collect::<Option<_>>().ok_or(None)?;
        if arguments.len() != parameters.len() {
            return Err(Some(format!(
                "`{name}` takes {}, but is given {}",
                counted(parameters.len(), "argument"),
                arguments.len()
            )));
        }
        for (index, (&argument, &parameter)) in arguments.iter().zip(parameters).enumerate() {
            self.need(argument, parameter, || format!("argument {} of `{name}`", index + 1))?;
        }
        Ok(*result)
    }

    fn operation(&mut self, node: NodeId, kind: Node) -> Typed {
        let made = match kind {
            Node::Char => Type::Char,
            Node::Str => Type::Pointer(self.typing.types.id(Type::Char)),
            Node::PrimitiveType if self.text(node) == "char" => Type::Char,
            Node::PointerType | Node::Unary(UnaryOp::Ref) => Type::Pointer(self.type_of(node, 0)?),
            Node::ArrayType => {
                Type::Array(literal_value(self.text(node)).ok_or(None)?, self.type_of(node, 0)?)
            }
            Node::FunctionType => {
                let parameters = self
                    .tree
                    .children(self.child(node, 0))
                    .map(|parameter| self.typing.of_node[parameter.index()]);
                Type::Function(
                    parameters.collect::<Option<_>>().ok_or(None)?,
                    self.type_of(node, 1)?,
                )
            }
            Node::Cast | Node::Unary(UnaryOp::Minus) => return self.type_of(node, 0),
            Node::Unary(UnaryOp::Not) => return self.type_of(node, 0).map(|_| self.int),
            Node::Index | Node::Unary(UnaryOp::Deref) => return self.element(node, kind),
            Node::Binary(BinaryOp::And | BinaryOp::Or) => {
                let (left, right) = (self.type_of(node, 0)?, self.type_of(node, 1)?);
                return self.need(if left == self.int { right } else { left }, self.int, || {
                    format!("each side of `{}`", self.text(node))
                });
            }
            Node::Binary(op) => {
                return self
                    .same(node)
                    .map(|both| if op.is_arithmetic() { both } else { self.int });
            }
            _ => return Ok(self.int),
        };
        Ok(self.typing.types.id(made))
    }

    fn element(&self, node: NodeId, kind: Node) -> Typed {
        let outer = self.type_of(node, 0)?;
        let index = (kind == Node::Index).then(|| self.type_of(node, 1)).transpose()?;
        match (self.typing.types.get(outer), index) {
            (Type::Pointer(target), None) => Ok(*target),
            (Type::Pointer(element) | Type::Array(_, element), Some(index)) => {
                self.need(index, self.int, || "an index".to_owned()).map(|_| *element)
            }
            (_, None) => {
                Err(Some(format!("`*` needs a pointer, but this is {}", self.named(outer))))
            }
            (_, Some(_)) => Err(Some(format!(
                "only an array or a pointer can be indexed, but this is {}",
                self.named(outer)
            ))),
        }
    }
}
