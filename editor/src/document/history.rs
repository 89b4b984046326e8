//! Undo. A step holds what the user changed and nothing else, so changes from the disk are no part of it.

use curtain_shared::files::WorkingCopy;
use curtain_shared::part::Part;

use super::change::{Change, LeftAlone};

const MOST_STEPS: usize = 5000;

pub struct History {
    /// The first stands for opening the project, and has no changes.
    steps: Vec<Step>,
    position: usize,
    gesture: Option<Gesture>,
}

struct Step {
    label: String,
    /// Filled in when its gesture ends.
    changes: Vec<Change>,
}

/// The last step, while edits can still join it.
struct Gesture {
    start: WorkingCopy,
    /// The steps that could be redone before it began. They come back if it comes to nothing.
    displaced: Vec<Step>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { steps: vec![Step { label: "Open".to_owned(), changes: Vec::new() }], position: 0, gesture: None }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether nothing has been done since opening.
    pub fn is_empty(&self) -> bool {
        self.steps.len() == 1
    }

    pub fn label(&self, step: usize) -> Option<&str> {
        self.steps.get(step).map(|step| step.label.as_str())
    }

    /// The project before the gesture, if one with this label is going on.
    pub(super) fn start_of_gesture(&self, label: &str) -> Option<&WorkingCopy> {
        let gesture = self.gesture.as_ref()?;
        (self.steps[self.position].label == label).then_some(&gesture.start)
    }

    /// Begins a step, unless a gesture with this label is going on.
    pub(super) fn note_edit(&mut self, label: &str, before: WorkingCopy) {
        if self.start_of_gesture(label).is_some() {
            return;
        }
        self.end_gesture(&before);
        self.gesture = Some(Gesture { start: before, displaced: self.steps.split_off(self.position + 1) });
        self.steps.push(Step { label: label.to_owned(), changes: Vec::new() });
        if self.steps.len() > MOST_STEPS {
            self.steps.remove(0);
        }
        self.position = self.steps.len() - 1;
    }

    pub(super) fn end_gesture(&mut self, current: &WorkingCopy) {
        let Some(gesture) = &self.gesture else { return };
        let changes = Change::all_between(&gesture.start, current);
        if changes.is_empty() {
            self.abort_gesture();
        } else {
            self.steps[self.position].changes = changes;
            self.gesture = None;
        }
    }

    /// Removes the gesture's step, and returns the project as it was before.
    pub(super) fn abort_gesture(&mut self) -> Option<WorkingCopy> {
        let gesture = self.gesture.take()?;
        self.steps.pop();
        self.steps.extend(gesture.displaced);
        self.position -= 1;
        Some(gesture.start)
    }

    /// Undoes or redoes up to a step. Returns the parts that were left as the disk has made them.
    pub(super) fn go_to(&mut self, step: usize, current: &mut WorkingCopy) -> Vec<Part> {
        let step = step.min(self.steps.len() - 1);
        let mut results = Vec::new();
        while self.position > step {
            results.extend(self.steps[self.position].changes.iter().map(|change| change.undo(current)));
            self.position -= 1;
        }
        while self.position < step {
            self.position += 1;
            results.extend(self.steps[self.position].changes.iter().map(|change| change.redo(current)));
        }
        results.into_iter().filter_map(Result::err).map(|LeftAlone(part)| part).collect()
    }
}
