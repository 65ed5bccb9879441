//! The course's kinds of AST node. Its linked lists are kept flat here, so a long program is not a deep tree.

use crate::ast::Field;
use crate::lowering::{Kind, many, one};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Prog,
    Decl,
    Func,
    Main,
    Assign,
    Compound,
    If,
    IfElse,
    While,
    Ident,
    Int,
    Char,
    Str,
    Call,
    Index,
    Cast,
    Unary(UnaryOp),
    Binary(BinaryOp),
    PrimitiveType,
    PointerType,
    ArrayType,
    FunctionType,
    List(List),
    /// A name in a `paramlist`.
    Param,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Decls,
    Funcs,
    Stmts,
    Exprs,
    Types,
    Params,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Ref,
    Deref,
    Minus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Times,
    Divide,
    Mod,
    Plus,
    Minus,
    Lt,
    Gt,
    Le,
    Ge,
    Eq,
    Ne,
    And,
    Or,
}

/// Each operator's spelling, its name in the course, and how tightly C binds it.
const BINARY_OPS: [(BinaryOp, &str, &str, u8); 13] = [
    (BinaryOp::Times, "*", "op_times", 6),
    (BinaryOp::Divide, "/", "op_divide", 6),
    (BinaryOp::Mod, "%", "op_mod", 6),
    (BinaryOp::Plus, "+", "op_plus", 5),
    (BinaryOp::Minus, "-", "op_minus", 5),
    (BinaryOp::Lt, "<", "op_lt", 4),
    (BinaryOp::Gt, ">", "op_gt", 4),
    (BinaryOp::Le, "<=", "op_le", 4),
    (BinaryOp::Ge, ">=", "op_ge", 4),
    (BinaryOp::Eq, "==", "op_eq", 3),
    (BinaryOp::Ne, "!=", "op_ne", 3),
    (BinaryOp::And, "&&", "op_and", 2),
    (BinaryOp::Or, "||", "op_or", 1),
];

impl BinaryOp {
    pub fn spelt(text: &str) -> BinaryOp {
        BINARY_OPS
            .iter()
            .find(|(_, spelling, ..)| *spelling == text)
            .map_or(BinaryOp::Plus, |&(op, ..)| op)
    }

    pub const fn name(self) -> &'static str {
        BINARY_OPS[self as usize].2
    }

    pub const fn is_arithmetic(self) -> bool {
        matches!(
            self,
            BinaryOp::Times | BinaryOp::Divide | BinaryOp::Mod | BinaryOp::Plus | BinaryOp::Minus
        )
    }

    pub const fn precedence_in_c(self) -> u8 {
        BINARY_OPS[self as usize].3
    }
}

impl UnaryOp {
    pub fn spelt(text: &str) -> UnaryOp {
        match text {
            "&" => UnaryOp::Ref,
            "*" => UnaryOp::Deref,
            "-" => UnaryOp::Minus,
            _ => UnaryOp::Not,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            UnaryOp::Ref => "op_ref",
            UnaryOp::Deref => "op_deref",
            UnaryOp::Minus => "op_minus",
            UnaryOp::Not => "op_not",
        }
    }
}

impl Node {
    pub const fn name(self) -> &'static str {
        match self {
            Node::Prog => "prog",
            Node::Decl => "decl",
            Node::Func => "func",
            Node::Main => "main",
            Node::Assign => "assignstmt",
            Node::Compound => "compoundstmt",
            Node::If => "ifstmt",
            Node::IfElse => "ifelsestmt",
            Node::While => "whilestmt",
            Node::Ident => "identexpr",
            Node::Int => "intexpr",
            Node::Char => "charexpr",
            Node::Str => "strexpr",
            Node::Call => "callexpr",
            Node::Index => "arrayexpr",
            Node::Cast => "castexpr",
            Node::Unary(_) => "unaryexpr",
            Node::Binary(_) => "binaryexpr",
            Node::PrimitiveType => "primitivetype",
            Node::PointerType => "pointertype",
            Node::ArrayType => "arraytype",
            Node::FunctionType => "functiontype",
            Node::List(List::Decls) => "decllist",
            Node::List(List::Funcs) => "funclist",
            Node::List(List::Stmts) => "stmtlist",
            Node::List(List::Exprs) => "exprlist",
            Node::List(List::Types) => "typelist",
            Node::List(List::Params) => "paramlist",
            Node::Param => "ident",
        }
    }

    /// The name of the one field that is no node but the node's own token, and how many children come before it.
    pub const fn own_field(self) -> Option<(&'static str, usize)> {
        Some(match self {
            Node::Decl => ("ident", 1),
            Node::Func | Node::Call => ("ident", 0),
            Node::Ident | Node::Param => ("name", 0),
            Node::Int | Node::Char => ("value", 0),
            Node::Str => ("text", 0),
            Node::Unary(_) => ("op", 0),
            Node::Binary(_) => ("op", 1),
            Node::PrimitiveType => ("typename", 0),
            Node::ArrayType => ("size", 0),
            _ => return None,
        })
    }

    pub const fn is_expression(self) -> bool {
        use Node::{Binary, Call, Cast, Char, Ident, Index, Int, Str, Unary};
        matches!(self, Ident | Int | Char | Str | Call | Index | Cast | Unary(_) | Binary(_))
    }
}

impl Kind for Node {
    fn fields(self) -> &'static [Field] {
        match self {
            Node::Prog => const { &[one("decllist"), one("funclist"), one("main")] },
            Node::Decl | Node::PointerType | Node::ArrayType => const { &[one("type")] },
            Node::Func => {
                const {
                    &[
                        one("paramlist"),
                        one("type"),
                        one("decllist"),
                        one("stmtlist"),
                        one("returnexpr"),
                    ]
                }
            }
            Node::Main => const { &[one("decllist"), one("stmtlist"), one("returnexpr")] },
            Node::Assign | Node::Binary(_) => const { &[one("left"), one("right")] },
            Node::Compound => const { &[one("decllist"), one("stmtlist")] },
            Node::If | Node::While => const { &[one("cond"), one("body")] },
            Node::IfElse => const { &[one("cond"), one("ifbranch"), one("elsebranch")] },
            Node::Call => const { &[one("args")] },
            Node::Index => const { &[one("expr"), one("index")] },
            Node::Cast => const { &[one("type"), one("expr")] },
            Node::Unary(_) => const { &[one("expr")] },
            Node::FunctionType => const { &[one("paramtypes"), one("returntype")] },
            Node::List(List::Decls) => const { &[many("decl")] },
            Node::List(List::Funcs) => const { &[many("func")] },
            Node::List(List::Stmts) => const { &[many("stmt")] },
            Node::List(List::Exprs) => const { &[many("expr")] },
            Node::List(List::Types) => const { &[many("type")] },
            Node::List(List::Params) => const { &[many("ident")] },
            Node::Ident
            | Node::Int
            | Node::Char
            | Node::Str
            | Node::PrimitiveType
            | Node::Param => &[],
        }
    }
}
