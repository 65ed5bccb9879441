use protocol::TableRequest;

pub enum TableAction {
    ShowWholeScanner(bool),
    Step(u32),
    ScrollTo(u32),
    Resize { rows_in_sight: u32, room: (i32, i32) },
}

impl TableAction {
    pub fn apply(self, table: &mut TableRequest) {
        match self {
            TableAction::ShowWholeScanner(is_whole_scanner) => {
                *table = TableRequest { is_whole_scanner, step: None, top_row: None, ..*table };
            }
            TableAction::Step(step) => (table.step, table.top_row) = (Some(step), None),
            TableAction::ScrollTo(row) => table.top_row = Some(row),
            TableAction::Resize { rows_in_sight, room } => {
                (table.rows_in_sight, table.room) = (rows_in_sight, room);
            }
        }
    }
}
