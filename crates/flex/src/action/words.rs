//! The names in an action that mean something to a scanner.

use super::{Found, Outcome, Place, Reader, Step};
use crate::c::{self, Kind, Token};
use crate::helpers::{arguments, bare, texts};
use crate::value::Form;
use base::OverBudget;

impl Reader<'_> {
    /// Takes the effect, if any, of the word at `at`.
    pub(super) fn word(
        &mut self,
        code: &[Token],
        at: usize,
        place: Place,
        found: &mut Found,
    ) -> Result<(), OverBudget> {
        let name = code[at].text;
        let is_member = at > 0 && [".", "->"].contains(&code[at - 1].text);
        if code[at].kind != Kind::Name || is_member {
            return Ok(());
        }
        let rest = self.statement(&code[at..])?;
        let call = arguments(rest, 0).map(|(arguments, _)| arguments);
        let first = call.as_ref().map(|arguments| texts(bare(arguments[0])));
        let condition = |words: &[&str]| match words {
            ["0"] => Some(0),
            [name] => self.conditions.iter().position(|it| it.name == *name),
            _ => None,
        };
        let is_value = |token: &Token| token.text.ends_with("lval");
        match (name, first.as_deref()) {
            ("BEGIN", _) => {
                let target = condition(&texts(bare(c::split(&rest[1..], ",")[0])));
                found.step(target.map(Step::Begin), place);
                // Code that works out where to go mostly goes back to where it came from.
                found.action.steps.extend(target.is_none().then_some(Step::Begin(0)));
            }
            ("yy_push_state", Some(target)) => found.step(condition(target).map(Step::Push), place),
            ("yy_pop_state", Some(_)) => found.step(Some(Step::Pop), place),
            ("yymore", Some(_)) => found.step(Some(Step::More), place),
            ("yyless", Some([kept])) => found.step(kept.parse().ok().map(Step::Keep), place),
            ("yyless", Some(["yyleng", "-", count])) => {
                found.step(count.parse().ok().map(Step::GiveBack), place)
            }
            ("REJECT", _) => {
                found.action.rejects = true;
                found.step(None, place);
            }
            ("yyless" | "yy_switch_to_buffer" | "yypush_buffer_state" | "yyrestart", Some(_)) => {
                found.step(None, place);
            }
            ("input" | "yyinput", Some(_)) => found.reads_input = true,
            ("unput" | "yyunput", Some(_)) => found.unputs = true,
            ("yyterminate", Some(_)) => found.outcome(Outcome::End, place),
            ("exit" | "abort" | "YY_FATAL_ERROR", Some(_)) => found.outcome(Outcome::Exit, place),
            ("stderr" | "cerr", _) => found.action.complains |= !place.is_guarded,
            ("printf" | "fprintf" | "puts" | "cout", _) => found.action.prints |= !place.is_guarded,
            ("strcpy" | "strncpy" | "sscanf" | "memcpy", Some(_)) if rest.iter().any(is_value) => {
                found.value(Form::of_filling(name, &call.unwrap_or_default()), place);
            }
            ("yytext", _) if c::split(rest, "=").len() > 1 => found.changes_text = true,
            _ if is_value(&code[at]) => {
                let sides = c::split(rest, "=");
                let changes = |it: &Token| ["[", "+=", "-=", "*=", "/=", "|="].contains(&it.text);
                match sides[..] {
                    [target, ..] if target.iter().take(5).any(changes) => {
                        found.action.value = Form::Unknown
                    }
                    [_, .., value] => {
                        let is_variable = |name: &str| self.helpers.variables.contains(name);
                        found.value(Form::of(value, is_variable), place);
                    }
                    _ if found.action.value == Form::Unset => found.value(Form::Unknown, place),
                    _ => {}
                }
            }
            (_, Some(_)) => {
                found.action.complains |=
                    !place.is_guarded && name.to_lowercase().contains("error");
                self.call(code, at, Place { returns_token: false, ..place }, found)?;
            }
            _ => {}
        }
        let starts_statement = at == 0 || [";", "{", "}"].contains(&code[at - 1].text);
        let is_macro = name.len() > 1 && !name.contains(|c: char| c.is_ascii_lowercase());
        let is_whole = rest.len() == 1 || arguments(rest, 0).is_some_and(|it| it.1 == rest.len());
        let is_known = ["BEGIN", "ECHO", "REJECT"].contains(&name)
            || self.helpers.functions.contains_key(name);
        found.has_unseen_macro |=
            place.returns_token && starts_statement && is_macro && is_whole && !is_known;
        Ok(())
    }
}
