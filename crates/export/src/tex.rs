//! Whole documents for pdflatex, whose environments can be copied into another.

mod automaton;
mod forest;
mod table;
mod text;

use crate::{Body, Headed};

pub fn tables(figures: &[Headed]) -> Result<String, String> {
    let tables = figures.iter().filter_map(|figure| match figure.body {
        Body::Table(table) => Some((&figure.lines, table)),
        _ => None,
    });
    let is_wide = tables.clone().any(|it| table::needs_landscape(it.1));
    let mut parts = Vec::new();
    for (lines, table) in tables {
        let lines = lines.iter().map(|line| text::prose(line) + "\\par\\nopagebreak\\smallskip\n");
        parts.push(String::from_iter(lines) + &table::write(table, is_wide)?);
    }
    let preamble = format!(
        "\\documentclass{{article}}\n\\usepackage[a4paper,margin=2cm{}]{{geometry}}\n\
         \\usepackage{{array,booktabs,longtable}}\n\\setlength{{\\parindent}}{{0pt}}\n\\pagestyle{{empty}}\n",
        if is_wide { ",landscape" } else { "" }
    );
    Ok(document(&preamble, &parts.join("\n\\bigskip\n")))
}

/// Each picture is a page of its own size.
pub fn pictures(figures: &[Headed]) -> Result<String, String> {
    let (mut parts, mut has_tree, mut has_diagram) = (Vec::new(), false, false);
    for Headed { lines, body, .. } in figures {
        match body {
            Body::Tree(tree) => {
                parts.extend(forest::write(&tree.nodes, lines));
                has_tree = true;
            }
            Body::Diagram(diagram) => {
                parts.push(automaton::write(diagram, lines)?);
                has_diagram = true;
            }
            Body::Table(_) => {}
        }
    }
    let mut preamble = "\\documentclass[tikz,border=6pt]{standalone}\n".to_owned();
    preamble.extend(has_diagram.then_some("\\usetikzlibrary{automata}\n"));
    preamble.extend(has_tree.then_some("\\usepackage{forest}\n"));
    Ok(document(&preamble, &parts.join("\n")))
}

fn document(preamble: &str, body: &str) -> String {
    format!("{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
}

/// It is part of the picture, so that it goes wherever the picture is copied.
fn heading(lines: &[String]) -> String {
    /// A longer line is broken.
    const LINE_CHARS: usize = 70;
    if lines.is_empty() {
        return String::new();
    }
    let is_long = lines.iter().any(|line| line.chars().count() > LINE_CHARS);
    format!(
        "  \\node[above=2mm, align=center, font=\\normalfont\\small{}] at (current bounding box.north) {{{}}};\n",
        if is_long { ", text width=12cm" } else { "" },
        Vec::from_iter(lines.iter().map(|line| text::prose(line))).join("\\\\")
    )
}
