//! Undo, as snapshots of the project that share all that they do not change.

use curtain_shared::model::Project;

const MOST_STEPS: usize = 5000;

pub struct History {
    /// Each with the label of the gesture that led to it.
    steps: Vec<(String, Project)>,
    position: usize,
    /// While a gesture is going on: the steps that it has displaced, which come back if it comes to nothing.
    gesture: Option<Vec<(String, Project)>>,
}

impl History {
    pub(super) fn new(project: Project) -> Self {
        Self { steps: vec![("Open".to_owned(), project)], position: 0, gesture: None }
    }

    pub fn current(&self) -> &Project {
        &self.steps[self.position].1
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
        self.steps.get(step).map(|(label, _)| label.as_str())
    }

    fn continues(&self, label: &str) -> bool {
        self.gesture.is_some() && self.steps[self.position].0 == label
    }

    pub(super) fn before_gesture(&self, label: &str) -> &Project {
        &self.steps[self.position - usize::from(self.continues(label))].1
    }

    pub(super) fn record(&mut self, label: &str, project: Project) {
        if self.continues(label) {
            self.steps[self.position].1 = project;
            return;
        }
        self.end_gesture();
        self.gesture = Some(self.steps.split_off(self.position + 1));
        self.steps.push((label.to_owned(), project));
        if self.steps.len() > MOST_STEPS {
            self.steps.remove(0);
        }
        self.position = self.steps.len() - 1;
    }

    pub(super) fn end_gesture(&mut self) {
        if self.gesture.is_some() && self.steps[self.position - 1].1 == *self.current() {
            self.abort_gesture();
        }
        self.gesture = None;
    }

    pub(super) fn abort_gesture(&mut self) -> bool {
        let Some(displaced) = self.gesture.take() else { return false };
        self.steps.pop();
        self.steps.extend(displaced);
        self.position -= 1;
        true
    }

    pub(super) fn go_to(&mut self, step: usize) -> bool {
        self.end_gesture();
        let moves = step != self.position && step < self.steps.len();
        if moves {
            self.position = step;
        }
        moves
    }
}
