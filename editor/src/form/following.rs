//! Fields whose default is one of the common parameters, such as an emitter's period. They show as inherited values.

use curtain_shared::builtin::common_params;
use curtain_shared::model::Value;
use curtain_shared::reflect::{LeafMut, Reflect};

use super::Form;

impl Form<'_> {
    /// Draws a field that holds one value. While it follows a parameter, `draw` is given the parameter's value in its
    /// place, and a sentence that says so. Changing that value makes it the field's own.
    pub(super) fn own_or_followed(
        &mut self,
        record: &mut dyn Reflect,
        index: usize,
        draw: impl FnOnce(&mut Self, &mut dyn Reflect, Option<&str>),
    ) {
        let origin = self.put_in_followed_value(record, index);
        let earlier = self.changed.take();
        draw(self, record.child_mut(index), origin.as_deref());
        if self.changed.is_none() {
            self.changed = earlier;
            if origin.is_some() {
                record.reset(index);
            }
        }
    }

    fn put_in_followed_value(&self, record: &mut dyn Reflect, index: usize) -> Option<String> {
        let class = self.class?;
        if !record.is_default(index) {
            return None;
        }
        let default = *record.child(index).leaf()?.texts().first()?;
        let name = if record.fields()[index].refers.is_some() { default.strip_prefix('$')? } else { default };
        let (name, param) = common_params().get_key_value(name)?;
        match (record.child_mut(index).leaf_mut()?, class.params[name.as_str()].value) {
            (LeafMut::Num(num), Value::Number(number)) => *num = (*number).into(),
            (LeafMut::Num(num), Value::Text(formula)) => *num = formula.as_str().into(),
            (LeafMut::Flag(flag), Value::Flag(on)) => *flag = (*on).into(),
            (LeafMut::Flag(flag), Value::Text(formula)) => *flag = formula.as_str().into(),
            (LeafMut::Text(text), Value::Text(named)) => text.clone_from(named),
            _ => return None,
        }
        let whose = if class.pattern.is_some() { "whoever runs the pattern" } else { "the class or its generator" };
        Some(format!("Until it is changed here, it follows the “{}” of {whose}.", param.label(name)))
    }
}
