use automata::*;
use base::Span;

/// An expression to build both a [`Regex`] and its text from.
#[derive(Clone, Debug)]
pub enum Re {
    Nothing,
    Epsilon,
    Set(CharSet),
    Concat(Vec<Re>),
    Union(Vec<Re>),
    Star(Box<Re>),
    Plus(Box<Re>),
    Optional(Box<Re>),
    Repeat(Box<Re>, u32, Option<u32>),
    Named(Box<Re>),
}

pub fn word(text: &str) -> Re {
    Re::Concat(text.chars().map(|c| Re::Set(CharSet::single(c))).collect())
}

pub fn either(symbols: &str) -> Re {
    Re::Union(symbols.chars().map(|c| Re::Set(CharSet::single(c))).collect())
}

impl Re {
    pub fn star(self) -> Re {
        Re::Star(self.into())
    }

    pub fn times(self, count: u32) -> Re {
        Re::Repeat(self.into(), count, Some(count))
    }

    pub fn then(self, next: Re) -> Re {
        Re::Concat(vec![self, next])
    }

    pub fn add_to(&self, regex: &mut Regex) -> ExprId {
        let nowhere = Span::default();
        let expr = match self {
            Re::Nothing => Expr::Nothing,
            Re::Epsilon => Expr::Epsilon,
            Re::Set(set) => Expr::class(set.clone(), ClassNames::default().label(set)),
            Re::Concat(parts) | Re::Union(parts) => {
                let join = if matches!(self, Re::Concat(_)) { Expr::Concat } else { Expr::Union };
                let parts: Vec<ExprId> = parts.iter().map(|part| part.add_to(regex)).collect();
                return parts.into_iter().reduce(|a, b| regex.add(join(a, b), nowhere)).unwrap();
            }
            Re::Star(body) => Expr::Star(body.add_to(regex)),
            Re::Plus(body) => Expr::Plus(body.add_to(regex)),
            Re::Optional(body) => Expr::Optional(body.add_to(regex)),
            Re::Repeat(body, min, max) => {
                Expr::Repeat { body: body.add_to(regex), min: *min, max: *max }
            }
            Re::Named(body) => {
                let body = body.add_to(regex);
                let letter = char::from(b'a' + regex.definitions().len() as u8 % 26);
                Expr::Use(regex.define(format!("name_{letter}"), nowhere, body))
            }
        };
        regex.add(expr, nowhere)
    }

    pub fn try_nfa(&self) -> Result<NamedNfa, TooLarge> {
        let mut regex = Regex::default();
        let root = self.add_to(&mut regex);
        thompson(&regex, root, &mut Log::off())
    }

    pub fn nfa(&self) -> NamedNfa {
        self.try_nfa().unwrap()
    }

    pub fn minimal(&self) -> NamedDfa {
        minimal(&self.nfa())
    }

    /// Whether `regex-automata` matches the whole of a text.
    pub fn oracle(&self) -> impl Fn(&str) -> bool + use<> {
        let mut regex = Regex::default();
        let root = self.add_to(&mut regex);
        let pattern = format!(r"\A(?:{})\z", pattern(&regex, root));
        let engine = regex_automata::nfa::thompson::pikevm::PikeVM::new(&pattern).unwrap();
        let cache = std::cell::RefCell::new(engine.create_cache());
        move |text| engine.is_match(&mut cache.borrow_mut(), text)
    }
}

/// In the syntax of the `regex` crate.
pub fn pattern(regex: &Regex, id: ExprId) -> String {
    let of = |part: ExprId| pattern(regex, part);
    let operand = |part: ExprId| match regex[part] {
        Expr::Class(_) | Expr::Union(..) => of(part),
        _ => format!("({})", of(part)),
    };
    match &regex[id] {
        Expr::Nothing => "[a&&b]".to_owned(),
        Expr::Epsilon => String::new(),
        Expr::Class(label) if label.set.len() == 1 => label.set.first().unwrap().to_string(),
        Expr::Class(label) => {
            let range =
                |(first, last)| format!(r"\x{{{:X}}}-\x{{{:X}}}", first as u32, last as u32);
            format!("[{}]", String::from_iter(label.set.ranges().map(range)))
        }
        Expr::Concat(left, right) => of(*left) + &of(*right),
        Expr::Union(left, right) => format!("({}|{})", of(*left), of(*right)),
        Expr::Star(body) => operand(*body) + "*",
        Expr::Plus(body) => operand(*body) + "+",
        Expr::Optional(body) => operand(*body) + "?",
        Expr::Repeat { body, min, max } => {
            format!(
                "{}{{{min},{}}}",
                operand(*body),
                max.map_or(String::new(), |it| it.to_string())
            )
        }
        Expr::Use(definition) => of(regex[*definition].body),
    }
}

pub fn subsets(nfa: &NamedNfa) -> Subsets {
    Subsets::of(nfa, &mut Log::off()).unwrap()
}

pub fn minimal(nfa: &NamedNfa) -> NamedDfa {
    Minimisation::of(&subsets(nfa).dfa).unwrap().minimal
}

pub fn accepts(automaton: &dyn Automaton, text: &str) -> bool {
    simulate(automaton, text, &mut Log::off()).unwrap().is_accepted()
}

/// States `q0` and on, of which the first is the start. A label `None` is ε.
pub fn typed(count: u32, finals: &[u32], edges: &[(u32, Option<char>, u32)]) -> NamedNfa {
    let mut nfa = Nfa::default();
    for number in 0..count {
        let state = nfa.add_state(format!("q{number}"), None);
        nfa[state].accepts = finals.contains(&number).then_some(Pattern(0));
    }
    for &(from, on, to) in edges {
        nfa.add_edge(State(from), on.map(|c| Label::new(CharSet::single(c), c)), State(to), None);
    }
    NamedNfa::new(nfa).unwrap()
}

/// The rules are called `rule0` and on.
pub fn scanner(rules: &[Re]) -> (Vec<Definition>, NamedNfa) {
    let mut regex = Regex::default();
    let define = |(number, rule): (usize, &Re)| {
        let body = rule.add_to(&mut regex);
        Definition { name: format!("rule{number}"), span: Span::default(), body }
    };
    let tokens: Vec<Definition> = rules.iter().enumerate().map(define).collect();
    let nfa = thompson_of_tokens(&regex, &tokens, &mut Log::off()).unwrap();
    (tokens, nfa)
}
