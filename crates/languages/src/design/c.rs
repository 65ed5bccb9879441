//! The classes in C. Each struct starts with the one that it extends, so that a pointer to it can be cast.

use super::{Count, Design, Holds, Member, OPERATORS, Style};

pub fn write(design: &Design, style: Style) -> String {
    let base = style.base();
    let mut parts = vec![
        format!("/* {} AST. {} */", style.name(), style.summary()),
        "#ifndef AST_H\n#define AST_H".to_owned(),
    ];
    let subtypes = design
        .families
        .iter()
        .map(|family| &family.name)
        .chain(design.classes.iter().map(|class| &class.name));
    let types = [base]
        .into_iter()
        .chain(subtypes.filter(|_| style != Style::Homogeneous).map(String::as_str));
    parts.push(
        types.map(|name| format!("typedef struct {name} {name};")).collect::<Vec<_>>().join("\n"),
    );
    parts.push("typedef struct {\n    int line, column;\n} Position;".to_owned());
    let kinds: String =
        design.classes.iter().map(|class| format!(",\n    Kind_{}", class.name)).collect();
    parts.push(format!("typedef enum {{\n    No_kind{kinds}\n}} Kind;"));
    let mut fields = "    Kind kind;\n    Position pos;\n".to_owned();
    if style != Style::Irregular {
        parts.push(
            "typedef struct {\n    const char *text; /* null if the node has no token */\n} Token;"
                .to_owned(),
        );
        fields += "    Token token;\n    ASTNode **children;\n    int children_count;\n";
    }
    parts.push(format!("struct {base} {{\n{fields}}};"));
    if style != Style::Homogeneous {
        if !design.operators.is_empty() {
            let constants = design
                .operators
                .iter()
                .zip(1..)
                .map(|(name, number)| format!("    {OPERATORS}_{name} = {number}"));
            parts.push(format!(
                "typedef enum {{\n{}\n}} {OPERATORS};",
                constants.collect::<Vec<_>>().join(",\n")
            ));
        }
        for family in &design.families {
            let data = if family.has_type {
                "    const char *evalType; /* set by the type checker */\n"
            } else {
                ""
            };
            parts.push(format!("struct {} {{\n    {base} base;\n{data}}};", family.name));
        }
        for class in &design.classes {
            let own = class
                .members
                .iter()
                .filter(|member| style == Style::Irregular || !member.is_child());
            let fields: String = own.map(|member| field(design, member, style)).collect();
            parts.push(format!(
                "struct {} {{\n    {} base;\n{fields}}};",
                class.name,
                design.parent(class, style)
            ));
        }
    }
    parts.push("#endif\n".to_owned());
    parts.join("\n\n")
}

fn field(design: &Design, member: &Member, style: Style) -> String {
    let name = &member.name;
    let declared = match member.holds {
        Holds::Node(node_type) if member.count == Count::Many => {
            format!("{} **{name};\n    int {name}_count", design.type_name(node_type, style))
        }
        Holds::Node(node_type) => format!("{} *{name}", design.type_name(node_type, style)),
        Holds::Text => format!("const char *{name}"),
        Holds::Integer => format!("int {name}"),
        Holds::Real => format!("double {name}"),
        Holds::Operator => format!("{OPERATORS} {name}"),
    };
    format!(
        "    {declared};{}\n",
        if member.count == Count::Optional { " /* may be null */" } else { "" }
    )
}
