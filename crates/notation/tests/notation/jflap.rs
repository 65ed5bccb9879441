use crate::{automaton, cases, read};
use expect_test::expect;
use notation::{Definition, Outcome, write_jflap};

fn positions(text: &str) -> Vec<Option<(f32, f32)>> {
    match read(text).outcome {
        Outcome::Read(Definition::Automaton(automaton)) => automaton.positions,
        other => panic!("{other:?}"),
    }
}

#[test]
fn positions_come_from_both_layouts() {
    let texts = cases::texts("jflap");
    assert_eq!(positions(&texts[0]), [Some((60.0, 90.0)), Some((170.0, 90.5)), None]);
    assert_eq!(positions(&texts[1]), [Some((110.5, 218.5)), None]);
}

#[test]
fn a_written_file_has_jflaps_own_shape_and_every_state_in_view() {
    let nfa = automaton("start: p\nfinal: q\np -[0-9],ε-> q");
    let file = write_jflap(&nfa, &[Some((-10.0, 200.0))]);
    assert_eq!(positions(&file.xml), [Some((80.0, 200.0)), Some((80.0, 340.0))]);
    expect![[r#"
        <?xml version="1.0" encoding="UTF-8" standalone="no"?><structure><type>fa</type><automaton>
        <state id="0" name="p"><x>80.0</x><y>200.0</y><initial/></state>
        <state id="1" name="q"><x>80.0</x><y>340.0</y><final/></state>
        <transition><from>0</from><to>1</to><read>[0-9]</read></transition>
        <transition><from>0</from><to>1</to><read/></transition></automaton></structure>"#]]
    .assert_eq(
        &file
            .xml
            .replace(['\n', '\t'], "")
            .replace("<state", "\n<state")
            .replace("<transition", "\n<transition"),
    );
}
