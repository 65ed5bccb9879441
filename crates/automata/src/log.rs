use base::limits;

/// The first steps of an algorithm. Once it is full, the algorithm goes on without it.
#[derive(Clone, Debug)]
pub struct Log<Step> {
    pub steps: Vec<Step>,
    /// Whether steps were left out.
    pub is_cut: bool,
    /// How many more states the steps may name.
    room: usize,
}

impl<Step> Log<Step> {
    pub const fn on() -> Log<Step> {
        Log { steps: Vec::new(), is_cut: false, room: limits::LOGGED_STATES }
    }

    /// For a caller that wants only the result.
    pub const fn off() -> Log<Step> {
        Log { steps: Vec::new(), is_cut: true, room: 0 }
    }

    pub const fn new(is_wanted: bool) -> Log<Step> {
        if is_wanted { Log::on() } else { Log::off() }
    }

    pub fn map<Other>(self, change: impl FnMut(Step) -> Other) -> Log<Other> {
        Log {
            steps: self.steps.into_iter().map(change).collect(),
            is_cut: self.is_cut,
            room: self.room,
        }
    }

    /// `size` is about how many states the step names.
    #[inline]
    pub(crate) fn push(&mut self, size: usize, step: impl FnOnce() -> Step) {
        self.is_cut = self.is_cut || self.steps.len() == limits::LOGGED_STEPS || size > self.room;
        if !self.is_cut {
            self.room -= size;
            self.steps.push(step());
        }
    }
}
