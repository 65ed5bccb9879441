//! Writes an automaton as a file for JFLAP 7.

use automata::{CharSet, Nfa};

/// JFLAP's constructions do not know ranges, so one this short is written as single symbols.
const MOST_SPELT_OUT: usize = 3;

/// JFLAP's ranges hold 16-bit characters, so others need an edge each.
const MOST_WIDE_CHARACTERS: usize = 256;

/// Where the states that have no position go, in pixels.
const MARGIN: f32 = 80.0;
const PITCH: f32 = 140.0;
const COLUMNS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JflapFile {
    pub xml: String,
    /// A sentence for the person, if JFLAP cannot hold all that an edge reads.
    pub note: Option<&'static str>,
}

/// `positions` has each state's centre, in pixels from the top left. It may be short, or empty.
pub fn write_jflap(nfa: &Nfa, positions: &[Option<(f32, f32)>]) -> JflapFile {
    let mut xml = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<structure>\n\t<type>fa</type>\n\t<automaton>\n",
    );
    for (state, (x, y)) in nfa.state_ids().zip(placed(nfa.states.len(), positions)) {
        let (id, name) = (state.0, escaped(nfa[state].name.chars()));
        xml += &format!(
            "\t\t<state id=\"{id}\" name=\"{name}\">\n\t\t\t<x>{x:.1}</x>\n\t\t\t<y>{y:.1}</y>\n"
        );
        xml.extend((state == nfa.start).then_some("\t\t\t<initial/>\n"));
        xml.extend(nfa[state].accepts.map(|_| "\t\t\t<final/>\n"));
        xml += "\t\t</state>\n";
    }
    let mut is_whole = true;
    for edge in &nfa.edges {
        let labels = edge.label.as_ref().map_or(vec![String::new()], |label| {
            let held = held(&label.set);
            is_whole &= held == label.set;
            labels(&held)
        });
        for label in labels {
            let (from, to) = (edge.from.0, edge.to.0);
            let read = if label.is_empty() {
                "<read/>".to_owned()
            } else {
                format!("<read>{label}</read>")
            };
            xml += &format!(
                "\t\t<transition>\n\t\t\t<from>{from}</from>\n\t\t\t<to>{to}</to>\n\t\t\t{read}\n\t\t</transition>\n"
            );
        }
    }
    xml += "\t</automaton>\n</structure>\n";
    let note = "JFLAP cannot hold control characters, or large ranges beyond U+FFFF, so the file's edges leave those out.";
    JflapFile { xml, note: (!is_whole).then_some(note) }
}

/// JFLAP cannot scroll to the left of or above its origin.
fn placed(count: usize, positions: &[Option<(f32, f32)>]) -> Vec<(f32, f32)> {
    let known = || positions.iter().flatten();
    let shift = |least: f32| if least < MARGIN / 4.0 { MARGIN - least } else { 0.0 };
    let dx = shift(known().map(|&(x, _)| x).fold(MARGIN, f32::min));
    let dy = shift(known().map(|&(_, y)| y).fold(MARGIN, f32::min));
    let top = known().map(|&(_, y)| y + dy + PITCH).fold(MARGIN, f32::max);
    let mut spare = (0..).map(|place| {
        (MARGIN + (place % COLUMNS) as f32 * PITCH, top + (place / COLUMNS) as f32 * PITCH)
    });
    let place = |index: usize| {
        positions
            .get(index)
            .copied()
            .flatten()
            .map(|(x, y)| (x + dx, y + dy))
            .or_else(|| spare.next())
    };
    (0..count).filter_map(place).collect()
}

fn in_xml() -> CharSet {
    CharSet::from_ranges([('\t', '\n'), ('\r', '\r'), (' ', '\u{FFFD}'), ('\u{10000}', char::MAX)])
}

/// The part of `set` that a JFLAP file can hold.
fn held(set: &CharSet) -> CharSet {
    let (set, wide) =
        (set.intersection(&in_xml()), CharSet::from_ranges([('\u{10000}', char::MAX)]));
    if set.intersection(&wide).len() > MOST_WIDE_CHARACTERS { set.difference(&wide) } else { set }
}

fn labels(set: &CharSet) -> Vec<String> {
    let range = |first: char, last: char| escaped(['[', first, '-', last, ']'].into_iter());
    // JFLAP takes any label with a `[` for a range.
    let single = |c: char| if c == '[' { range(c, c) } else { escaped(std::iter::once(c)) };
    let spelt = |(first, last): (char, char)| {
        let is_range = (first..=last).nth(MOST_SPELT_OUT).is_some() && last.len_utf16() == 1;
        if is_range { vec![range(first, last)] } else { (first..=last).map(single).collect() }
    };
    set.ranges().flat_map(spelt).collect()
}

fn escaped(text: impl Iterator<Item = char>) -> String {
    let allowed = in_xml();
    let one = |c: char| match c {
        _ if c.is_ascii_graphic() && !"<>&\"".contains(c) => c.to_string(),
        _ => format!(
            "&#{};",
            if allowed.contains(c) { c } else { char::REPLACEMENT_CHARACTER } as u32
        ),
    };
    text.map(one).collect()
}
