//! Showing only the fields that a search names.

use curtain_shared::model::{Map, Param, Value};
use curtain_shared::reflect::{Reflect, Shape};
use curtain_shared::uses::scope_named;

use super::Form;
use crate::widgets::matches_query;

impl Form<'_> {
    pub fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    pub(super) fn is_sought(&self, label: &str) -> bool {
        matches_query(label, self.query)
    }

    pub(super) fn is_sought_parameter(&self, name: &str, param: &Param) -> bool {
        self.is_sought(name) || self.is_sought(&param.label(name))
    }

    /// Whether a field of a record is sought, or anything inside it.
    pub(super) fn leads_to_sought(&self, record: &dyn Reflect, index: usize) -> bool {
        let field = &record.fields()[index];
        if self.is_sought(&field.label()) {
            return true;
        }
        if record.child(index).downcast::<Map<Value>>().is_none() {
            return self.holds_sought(record.child(index));
        }
        let target = record.overridden_by(field);
        let resolved = target.map(|(refers, name)| scope_named(self.project, refers, self.through_parameter(name)));
        let Some(class) = resolved.as_ref().map_or(self.class, Option::as_ref) else { return false };
        class.relevant_params().into_iter().any(|name| self.is_sought_parameter(name, class.params[name].param))
    }

    pub(super) fn holds_sought(&self, value: &dyn Reflect) -> bool {
        let mut children = 0..value.child_count();
        match value.shape() {
            Shape::Leaf(_) => false,
            Shape::Record(_) | Shape::Choice(_) => children.any(|index| self.leads_to_sought(value, index)),
            Shape::Optional(_) | Shape::List(_) => children.any(|index| self.holds_sought(value.child(index))),
            Shape::Map(_) => {
                children.any(|index| self.is_sought(value.key(index)) || self.holds_sought(value.child(index)))
            }
        }
    }

    /// Draws something that has this label. If that is what is sought, all of it shows.
    pub(super) fn whole_if_sought<R>(&mut self, label: &str, draw: impl FnOnce(&mut Self) -> R) -> R {
        let query = self.query;
        if self.is_sought(label) {
            self.query = "";
        }
        let result = draw(self);
        self.query = query;
        result
    }
}
