use crate::Engine;
use base::Span;
use expect_test::{Expect, expect};
use languages::BuiltIn;
use protocol::{Definition, Document, Reply, Request, Revision, TableRequest, Target};

const TOKEN: TableRequest = TableRequest {
    is_whole_scanner: false,
    step: None,
    top_row: None,
    rows_in_sight: 5,
    room: (500, 160),
};
const SCANNER: TableRequest = TableRequest { is_whole_scanner: true, ..TOKEN };

/// For a built-in's name or a grammar, and a source with its caret at `‸`.
fn request(language: &str, source: &str, table: TableRequest) -> Request {
    let definition = match BuiltIn::from_name(language) {
        Some(_) => Definition::BuiltIn(language.to_owned()),
        None => Definition::Grammar(language.to_owned()),
    };
    let document =
        Document { definition, source: source.replace('‸', ""), ..Document::default() };
    Request {
        revision: Some(Revision { document, last_good: None }),
        selection: Target::Source(Span::at(source.find('‸').unwrap_or(0) as u32)),
        table: Some(table),
        ..Request::default()
    }
}

fn answer(language: &str, source: &str, table: TableRequest) -> Reply {
    Engine::default().answer(request(language, source, table))
}

fn check_walk(language: &str, source: &str, table: TableRequest, expected: Expect) {
    let walk = |step| answer(language, source, TableRequest { step, ..table }).walk.unwrap();
    let steps = (1..=walk(None).last_step).map(|step| walk(Some(step)).sentence + "\n");
    expected.assert_eq(&steps.collect::<String>());
}

#[test]
fn a_token_is_walked_one_sentence_at_a_time() {
    check_walk(
        "expr",
        "1 + 2.5‸0",
        TOKEN,
        expect![[r#"
            In S0, reading `2` (digit) stays in S0. S0 does not accept: the next character must be `digit` or `"."`.
            In S0, reading `.` leads to S1. S1 does not accept: the next character must be `digit`.
            In S1, reading `5` (digit) leads to S2. S2 accepts, but there is more to read.
            In S2, reading `0` (digit) stays in S2. S2 accepts, so `2.50` is a `real`.
        "#]],
    );
}

#[test]
fn the_scanner_reads_past_a_token_and_backs_up() {
    check_walk(
        "expr",
        "5‸. + 1",
        SCANNER,
        expect![[r#"
            In S0, reading `5` (digit) leads to S2. S2 accepts `int`. The scanner reads on, to look for a longer token.
            In S2, reading `.` leads to S10. S10 does not accept: the next character must be `digit`.
            In S10, there is no move on a space. The scanner backs up to the longest match, `5`, an `int`.
        "#]],
    );
    check_walk(
        "mini",
        "x := iff‸",
        SCANNER,
        expect![[r#"
            In S0, reading `i` leads to S20. S20 accepts `id`. The scanner reads on, to look for a longer token.
            In S20, reading `f` leads to S32. S32 accepts `"if"`. The scanner reads on, to look for a longer token.
            In S32, reading `f` leads to S19. The source ends here. The longest match is `iff`, an `id`.
        "#]],
    );
    check_walk(
        "expr",
        "1 + ‸$",
        TOKEN,
        expect![[r#"
        In S0, there is no move on `$` (other). No state on the way accepted, so no token starts here.
    "#]],
    );
}

#[test]
fn the_step_reads_the_character_before_the_caret() {
    let step = |source| answer("expr", source, TOKEN).walk.unwrap().step;
    assert_eq!(["‸2.5", "2‸.5", "2.‸5", "2.5‸", "2.5 ‸"].map(step), [1, 1, 2, 3, 3]);
}

#[test]
fn a_parse_that_departs_from_longest_match_is_marked() {
    let grammar = r#"s = { SOI ~ ("<" | "<=") ~ "=" ~ EOI }"#;
    check_walk(
        grammar,
        "‸<=",
        SCANNER,
        expect![[r#"
            In S0, reading `<` leads to S1. S1 accepts `"<"`. The scanner reads on, to look for a longer token.
            In S1, reading `=` leads to S3. The source ends here. The longest match is `<=`, the token `"<="`. But the parser took `<`, the token `"<"`.
        "#]],
    );
    let differences = answer(grammar, "<=", SCANNER).table.unwrap().differences;
    assert_eq!(differences.summary, "The parser departs from longest match at 1 token:");
    assert_eq!(differences.first[0].target, Some(Target::Source(Span::new(0, 1))));
}

#[test]
fn a_table_that_rejects_the_parsers_token_says_so() {
    check_walk(
        r#"s = { call ~ "(" }  call = @{ "f" ~ &"(" }"#,
        "‸f(",
        TOKEN,
        expect![[r#"
        In S0, there is no move on `f` (any). The table does not accept `f`, although the parser took it.
    "#]],
    );
}

#[test]
fn the_built_in_scanners_agree_with_their_parsers() {
    let sources = [
        ("expr", "\u{FEFF}3 *  (x1 + .5)\r\n- 2.25"),
        ("mini", "if iffy <= 1 then a := 2 else while a <> b do begin a := 1 end"),
        ("simplec", include_str!("../../../../examples/sorting.simplec")),
    ];
    for (language, source) in sources {
        let table = answer(language, source, SCANNER).table.unwrap();
        assert!(table.state_count > 10);
        assert_eq!(table.differences, Default::default(), "in {language}");
    }
}

#[test]
fn a_large_scanner_sends_only_what_is_in_sight() {
    let reply = answer("simplec", "main { retu‸rn 0; }", SCANNER);
    let (table, diagram, walk) =
        (reply.table.unwrap(), reply.diagram.unwrap(), reply.walk.unwrap());
    let (from, to) = (walk.cell.unwrap().0, walk.state.unwrap());
    assert!(table.state_count > 60 && table.rows.len() < 12 && diagram.states.len() < 11);
    assert!((table.top_row..table.top_row + SCANNER.rows_in_sight).contains(&from));
    assert!(diagram.edges.iter().any(|edge| (edge.from, edge.to) == (Some(from), to)));
}

#[test]
fn a_rule_chosen_in_the_grammar_is_shown_even_if_the_source_has_no_such_token() {
    let grammar = "s = { a | b }\na = @{ \"a\" }\nb = @{ \"(\" ~ b? ~ \")\" }";
    let selection = Target::Grammar(Span::at(grammar.find("b = ").unwrap() as u32));
    let reply = Engine::default().answer(Request { selection, ..request(grammar, "a", TOKEN) });
    expect![[r#"
        `b` has no table: it is recursive.
        A finite automaton cannot count nesting; if the rule only repeats, use `*` or `+`."#]]
    .assert_eq(&reply.table.unwrap().notes.join("\n"));
}

#[test]
fn typing_in_a_token_sends_neither_table_nor_diagram_again() {
    let mut engine = Engine::default();
    assert!(engine.answer(request("expr", "ab‸", TOKEN)).diagram.is_some());
    let reply = engine.answer(request("expr", "abc‸", TOKEN));
    assert_eq!((reply.table, reply.diagram), (None, None));
    assert_eq!(reply.walk.unwrap().last_step, 3);
}
