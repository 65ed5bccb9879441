use crate::Page;
use expect_test::expect;
use protocol::{Text, Topic};

#[test]
fn a_step_has_its_rule_action_stack_and_trees() {
    let mut page = Page::example("dropped-child");
    page.show(Topic::Actions).step(8);
    expect![[]].assert_eq(&page.text());
    assert_eq!(page.lit(Text::Source), ["n + 1"]);
    assert_eq!(page.lit(Text::Grammar), ["{ $$ = create_add($1, $3); }", "sum '+' operand"]);
}

#[test]
fn the_view_follows_the_selection_and_else_shows_the_result() {
    let mut page = Page::example("calculator");
    assert!(page.show(Topic::Actions).text().contains("result: number 11.5"));
    assert!(page.select(Text::Source, "+").text().contains("$$ | exp | 7"));
    assert!(page.select(Text::Grammar, "$1 / $3").text().contains("$$ | exp | 2.5"));
    assert!(page.step(0).text().contains("The stack is empty"));
}

#[test]
fn each_classic_mistake_is_told_at_its_action() {
    let told = ["null-child", "wrong-position", "result-never-set", "dropped-child"].map(|name| {
        let example = gallery::EXAMPLES.iter().find(|it| it.name == name).unwrap();
        let mut page = Page::example(name);
        page.request.selection = protocol::Target::Source(example.selection().unwrap());
        let text = page.show(Topic::Actions).text();
        let warning = &page.views.grammar.as_ref().unwrap().messages.first[0].diagnostic;
        assert!(text.contains(&warning.message[1..]), "{text}");
        format!("{}: {}\n", warning.span.of(page.content(Text::Grammar)), warning.message)
    });
    expect![[]].assert_eq(&told.concat());
}

#[test]
fn c_that_is_not_carried_out_is_marked_in_the_steps_and_in_the_ast() {
    let grammar = "%token N\n%%\nlist : N { $$ = one($1); } | list N { $$ = $1; $$->next = $2; } ;";
    let mut page = Page::new(grammar, "%%\n[a-z] return N;\n", "ab");
    let text = page.show(Topic::Actions).text();
    assert!(text.contains("Not carried out: `$$->next = $2"), "{text}");
    let heading = |page: &Page| page.views.ast.as_ref().unwrap().repaired.clone();
    assert!(heading(&page).unwrap().starts_with("Not certain"));
    assert_eq!(heading(page.edit(|it| it.source = "a".to_owned())), None);
}
