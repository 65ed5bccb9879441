//! The classes of the built-ins' typed ASTs.

use super::names::Names;
use super::{Class, Count, Design, Family, Holds, Member, NodeType, Shape};
use crate::BuiltIn;

/// A line is a class, its abstract class or `-`, and its fields. But for letter case, a class has its kind's name.
const EXPR: &str = "\
IdExp Exp rep:text
NumExp Exp number:real
BinOpExp Exp left:Exp op:operator right:Exp
UnOpExp Exp op:operator operand:Exp";

const MINI: &str = "\
CompareExp Exp left:Exp op:operator right:Exp
AssignStmt Stmt name:text value:Exp
IfStmt Stmt cond:Exp then:Stmt else:Stmt?
WhileStmt Stmt cond:Exp body:Stmt
BlockStmt Stmt body:Stmt*
SeqStmt Stmt body:Stmt*";

const SIMPLEC: &str = "\
Prog - decllist:DeclList funclist:FuncList main:Main
Decl - type:Type ident:text
Func - ident:text paramlist:ParamList type:Type decllist:DeclList stmtlist:StmtList returnexpr:Expr
Main - decllist:DeclList stmtlist:StmtList returnexpr:Expr
AssignStmt Stmt left:Expr right:Expr
CompoundStmt Stmt decllist:DeclList stmtlist:StmtList
IfStmt Stmt cond:Expr body:Stmt
IfElseStmt Stmt cond:Expr ifbranch:Stmt elsebranch:Stmt
WhileStmt Stmt cond:Expr body:Stmt
IdentExpr Expr name:text
IntExpr Expr value:integer
CharExpr Expr value:integer
StrExpr Expr text:text
CallExpr Expr ident:text args:ExprList
ArrayExpr Expr expr:Expr index:Expr
CastExpr Expr type:Type expr:Expr
UnaryExpr Expr op:operator expr:Expr
BinaryExpr Expr left:Expr op:operator right:Expr
PrimitiveType Type typename:text
PointerType Type type:Type
ArrayType Type size:integer type:Type
FunctionType Type paramtypes:TypeList returntype:Type
DeclList - decl:Decl*
FuncList - func:Func*
StmtList - stmt:Stmt*
ExprList - expr:Expr*
TypeList - type:Type*
ParamList - ident:Ident*
Ident - name:text";

const ARITHMETIC: &str = "Plus Minus Times Div UnMin";
const COMPARISONS: &str = "Less Greater LessEq GreaterEq NotEq Eq";
const OF_SIMPLEC: &str = "op_times op_divide op_mod op_plus op_minus op_lt op_gt op_le op_ge op_eq op_ne op_and op_or op_ref op_deref op_not";

pub fn design(built_in: BuiltIn) -> Design {
    let (tables, operators): (&[&str], &[&str]) = match built_in {
        BuiltIn::Expr => (&[EXPR], &[ARITHMETIC]),
        BuiltIn::Mini => (&[EXPR, MINI], &[ARITHMETIC, COMPARISONS]),
        BuiltIn::SimpleC => (&[SIMPLEC], &[OF_SIMPLEC]),
    };
    let rows: Vec<Vec<&str>> = tables
        .iter()
        .flat_map(|table| table.lines())
        .map(|line| line.split(' ').collect())
        .collect();
    let mut families: Vec<&str> =
        rows.iter().map(|row| row[1]).filter(|&name| name != "-").collect();
    families.dedup();
    let family = |name: &str| families.iter().position(|&family| family == name);
    let member = |field: &&str| {
        let (name, holds) = field.split_once(':').unwrap_or_default();
        let count = match holds.as_bytes().last() {
            Some(b'?') => Count::Optional,
            Some(b'*') => Count::Many,
            _ => Count::One,
        };
        let holds = match holds.trim_end_matches(['?', '*']) {
            "text" => Holds::Text,
            "integer" => Holds::Integer,
            "real" => Holds::Real,
            "operator" => return Member { name: name.to_owned(), holds: Holds::Operator, count },
            node => {
                let class = || rows.iter().position(|row| row[0] == node).map(NodeType::Class);
                Holds::Node(
                    family(node).map(NodeType::Family).or_else(class).unwrap_or(NodeType::Any),
                )
            }
        };
        Member { name: Names::of_members().member(name), holds, count }
    };
    let class = |row: &Vec<&str>| Class {
        name: row[0].to_owned(),
        family: family(row[1]),
        members: row[2..].iter().map(member).collect(),
    };
    let kinds = rows.iter().map(|row| {
        if built_in == BuiltIn::SimpleC { row[0].to_lowercase() } else { row[0].to_owned() }
    });
    Design {
        classes: rows.iter().map(class).collect(),
        families: families
            .iter()
            .map(|&name| Family { name: name.to_owned(), has_type: name.starts_with("Exp") })
            .collect(),
        operators: operators.iter().flat_map(|names| names.split(' ')).map(str::to_owned).collect(),
        by_key: kinds.clone().map(|kind| (kind, Shape::Labelled)).zip(0..).collect(),
        labels: kinds.collect(),
    }
}
