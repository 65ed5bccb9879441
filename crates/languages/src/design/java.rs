//! The classes in Java.

use super::{Class, Count, Design, Holds, Member, OPERATORS, Style};

const POSITION: &str = "\
final class Position {
    final int line, column;

    Position(int line, int column) {
        this.line = line;
        this.column = column;
    }
}";

const TOKEN: &str = "\
final class Token {
    final String text;

    Token(String text) {
        this.text = text;
    }
}";

const ABSYN: &str = "\
public abstract class Absyn {
    final Position pos;

    Absyn(Position pos) {
        this.pos = pos;
    }
}";

const NORMALIZED: &str = "\
public abstract class ASTNode {
    final Position pos;
    final Token token; // null if it has none
    final List<ASTNode> children = new ArrayList<>();

    ASTNode(Position pos, Token token) {
        this.pos = pos;
        this.token = token;
    }
}";

const HOMOGENEOUS: &str = "\
public class ASTNode {
    final Position pos;
    final Kind kind;
    final Token token; // null if it has none
    final List<ASTNode> children = new ArrayList<>();

    ASTNode(Position pos, Kind kind, Token token) {
        this.pos = pos;
        this.kind = kind;
        this.token = token;
    }
}";

pub fn write(design: &Design, style: Style) -> String {
    let has_lists = design
        .classes
        .iter()
        .flat_map(|class| &class.members)
        .any(|member| member.count == Count::Many);
    let mut parts = vec![format!("// {} AST. {}", style.name(), style.summary())];
    let fixed: &[&str] = match style {
        Style::Homogeneous => &["import java.util.ArrayList;\nimport java.util.List;", HOMOGENEOUS],
        Style::Normalized => &["import java.util.ArrayList;\nimport java.util.List;", NORMALIZED],
        Style::Irregular if has_lists => &["import java.util.List;", ABSYN],
        Style::Irregular => &[ABSYN],
    };
    parts.extend(fixed.iter().map(|&part| part.to_owned()));
    if style == Style::Homogeneous {
        let kinds: String =
            design.classes.iter().map(|class| format!("    {},\n", class.name)).collect();
        parts.push(format!("enum Kind {{\n{kinds}}}"));
    } else {
        let (parameters, arguments) = inherited(style);
        for family in &design.families {
            let (name, base) = (&family.name, style.base());
            let data = if family.has_type {
                "    String evalType; // set by the type checker\n\n"
            } else {
                ""
            };
            parts.push(format!("abstract class {name} extends {base} {{\n{data}    {name}({parameters}) {{\n        super({arguments});\n    }}\n}}"));
        }
        parts.extend(design.classes.iter().map(|each| class(design, each, style)));
        if !design.operators.is_empty() {
            let constants = design
                .operators
                .iter()
                .zip(1..)
                .map(|(name, number)| format!("    static final int {name} = {number};\n"));
            parts.push(format!("final class {OPERATORS} {{\n{}}}", constants.collect::<String>()));
        }
    }
    parts.extend((style != Style::Irregular).then(|| TOKEN.to_owned()));
    parts.push(POSITION.to_owned());
    parts.join("\n\n") + "\n"
}

/// The parameters and the arguments of the base class's constructor.
fn inherited(style: Style) -> (&'static str, &'static str) {
    if style == Style::Irregular {
        ("Position pos", "pos")
    } else {
        ("Position pos, Token token", "pos, token")
    }
}

fn class(design: &Design, class: &Class, style: Style) -> String {
    let (parameters, arguments) = inherited(style);
    let (mut fields, mut parameters, mut body) =
        (String::new(), parameters.to_owned(), String::new());
    for member in &class.members {
        let (name, declared) = (&member.name, declaration(design, member, style));
        parameters += &format!(", {declared}");
        let statement = match member.count {
            _ if style == Style::Irregular || !member.is_child() => {
                let remark = match (member.holds, member.count) {
                    (Holds::Operator, _) => &format!(" // a constant of {OPERATORS}"),
                    (_, Count::Optional) => " // may be null",
                    _ => "",
                };
                fields += &format!("    final {declared};{remark}\n");
                format!("this.{name} = {name}")
            }
            Count::One => format!("children.add({name})"),
            Count::Optional => format!("if ({name} != null) children.add({name})"),
            Count::Many => format!("children.addAll({name})"),
        };
        body += &format!("        {statement};\n");
    }
    let (name, parent, gap) =
        (&class.name, design.parent(class, style), if fields.is_empty() { "" } else { "\n" });
    format!(
        "class {name} extends {parent} {{\n{fields}{gap}    {name}({parameters}) {{\n        super({arguments});\n{body}    }}\n}}"
    )
}

fn declaration(design: &Design, member: &Member, style: Style) -> String {
    let one = match member.holds {
        Holds::Node(node_type) => design.type_name(node_type, style),
        Holds::Text => "String",
        Holds::Integer | Holds::Operator => "int",
        Holds::Real => "double",
    };
    if member.count == Count::Many {
        format!("List<{one}> {}", member.name)
    } else {
        format!("{one} {}", member.name)
    }
}
