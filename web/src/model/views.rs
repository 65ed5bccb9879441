use protocol::{
    DiagramView, GrammarView, Marks, Reply, SourceView, TableView, TokensView, TreeView,
    ValuesView, WalkView,
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The engine's latest word on each view. A reply replaces only those that changed.
#[derive(Default, Serialize, Deserialize)]
pub struct Views {
    /// The revision of the document that they show; 0 before the first answer.
    pub revision: u32,
    /// The opening that the document came from.
    pub opening: u32,
    pub source: Option<Rc<SourceView>>,
    pub source_marks: Rc<Marks>,
    pub grammar: Rc<GrammarView>,
    pub grammar_marks: Rc<Marks>,
    pub tokens: Rc<TokensView>,
    pub parse_tree: Rc<TreeView>,
    pub ast: Rc<TreeView>,
    pub values: Rc<ValuesView>,
    pub table: Rc<TableView>,
    pub diagram: Rc<DiagramView>,
    pub walk: Rc<WalkView>,
}

impl Views {
    pub fn merge(&mut self, reply: Reply, revision: u32) {
        self.revision = revision;
        self.source = reply.source.map(Rc::new).or(self.source.take());
        replace(&mut self.source_marks, reply.source_marks);
        replace(&mut self.grammar, reply.grammar);
        replace(&mut self.grammar_marks, reply.grammar_marks);
        replace(&mut self.tokens, reply.tokens);
        replace(&mut self.parse_tree, reply.parse_tree);
        replace(&mut self.ast, reply.ast);
        replace(&mut self.values, reply.values);
        replace(&mut self.table, reply.table);
        replace(&mut self.diagram, reply.diagram);
        replace(&mut self.walk, reply.walk);
    }
}

fn replace<T>(view: &mut Rc<T>, newer: Option<T>) {
    if let Some(newer) = newer {
        *view = Rc::new(newer);
    }
}
