//! Any text, in the fonts that every TeX has.

use base::words::visible;

/// LaTeX reads these as UTF-8, and builds them from the accents of its first typewriter font.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĀāĂăĆćČčĎďĒēĚěĞğĪīıŃńŇňŌōŒœŘřŚśŞşŠšŤťŪūŮůŸŹźŽž¡¿";

/// A character, and then its spelling in a formula.
const MATHS: &str = r"ε\varepsilon ϵ\epsilon →\rightarrow ⟶\longrightarrow ⇒\Rightarrow ←\leftarrow
    ↔\leftrightarrow ⇔\Leftrightarrow ⇐\Leftarrow ↑\uparrow ↓\downarrow ↦\mapsto ·\cdot ⋅\cdot •\bullet
    ∙\bullet ∘\circ ′{}' ″{}'' ∅\emptyset …\ldots ≡\equiv ≠\neq ≤\leq ≥\geq ≈\approx ∈\in ∉\notin ∪\cup
    ∩\cap ⊂\subset ⊆\subseteq ⊃\supset ∧\wedge ∨\vee ¬\neg ∀\forall ∃\exists ⊣\dashv ⊢\vdash ⊥\bot ⊤\top
    ×\times ÷\div ±\pm −- ∗* ⊕\oplus ⊗\otimes ∞\infty √\surd ✓\surd ✗\times ⟨\langle ⟩\rangle ⟦[\![ ⟧]\!]
    │| ∣| °{}^\circ «\ll »\gg §\mathsection ¶\mathparagraph †\dagger ⁺{}^+ ⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁿ{}^n
    ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 α\alpha β\beta γ\gamma δ\delta ζ\zeta
    η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau
    υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E}
    Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi
    Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega";

/// A longer word may be broken, where lines are.
pub const WORD_CELLS: usize = 12;

/// For `\ttfamily`.
pub fn typewriter(text: &str) -> String {
    spelt(text, false)
}

/// The same, for a column that wraps.
pub fn breakable(text: &str) -> String {
    spelt(text, true)
}

/// A sentence for the roman font, in which backquotes enclose literal text.
pub fn prose(sentence: &str) -> String {
    let part = |(text, is_literal)| match is_literal {
        true => format!("\\texttt{{{}}}", typewriter(text)),
        // The roman font has other signs in these places.
        false => (typewriter(text).replace("\\symbol{34}", "\\texttt{\\symbol{34}}"))
            .replace('<', "$<$")
            .replace('>', "$>$")
            .replace('|', "$|$"),
    };
    crate::prose(sentence).map(part).collect()
}

/// How many characters of the typewriter font a text is as wide as, at most.
pub fn cells(text: &str) -> usize {
    text.chars().map(|c| character(c).1).sum()
}

fn spelt(text: &str, breaks_words: bool) -> String {
    let (mut tex, mut previous, mut word) = (String::new(), ' ', 0);
    for c in visible(text).chars() {
        let (spelling, cells) = character(c);
        word = if c == ' ' { 0 } else { word + cells };
        if breaks_words && word > WORD_CELLS {
            (tex, word) = (tex + "\\allowbreak{}", cells);
        }
        match (previous, c, spelling) {
            (' ', ' ', _) => tex += "\\ ",
            // The first two would be an argument of the `\\` before them, and the others ligatures.
            (_, '[' | '*', _) if tex.is_empty() => tex.extend(['{', '}', c]),
            (_, '`', _) | ('-', '-', _) | ('<', '<', _) | ('>', '>', _) | (',', ',', _) => {
                tex.extend(['{', '}', c]);
            }
            (.., Some(spelling)) => tex += &spelling,
            (.., None) => tex.push(c),
        }
        previous = c;
    }
    tex
}

/// Its spelling, unless it stands for itself, and its width.
fn character(c: char) -> (Option<String>, usize) {
    let (spelling, cells) = match c {
        '#' | '%' | '&' | '_' | '{' | '}' => (format!("\\{c}"), 1),
        '\\' => ("\\textbackslash{}".to_owned(), 1),
        '^' => ("\\textasciicircum{}".to_owned(), 1),
        '~' => ("\\textasciitilde{}".to_owned(), 1),
        // `\$` needs a font that small installations lack, and babel may give `"` a meaning.
        '$' | '"' => (format!("\\symbol{{{}}}", c as u32), 1),
        _ if c.is_ascii() || ACCENTED.contains(c) => return (None, 1),
        '␣' => ("\\textvisiblespace{}".to_owned(), 1),
        '–' | '—' | '“' | '”' | '‘' | '’' | 'ł' | 'Ł' | 'ő' | 'Ő' | 'ű' | 'Ű' | 'ż' | 'Ż' | 'İ' => {
            (format!("\\textrm{{{c}}}"), 1 + usize::from(c == '—'))
        }
        'ˋ' => ("{}`".to_owned(), 1),
        _ => match MATHS.split_whitespace().find_map(|entry| entry.strip_prefix(c)) {
            Some(formula) => (format!("${formula}$"), 2),
            None => (format!("{{\\tiny[U+{:04X}]}}", c as u32), 5),
        },
    };
    (Some(spelling), cells)
}
