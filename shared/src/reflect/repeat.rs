//! Editing several values together.

use super::{FieldInfo, Rearrange, Reflect, Shape};
use crate::model::{Point, round_position};

/// Makes in `other` the changes that turned `before` into `after`, as far as it has the same fields.
pub fn repeat_change<T: Reflect>(before: &T, after: &T, other: &mut T) {
    repeat(before, after, other, &FieldInfo::PLAIN);
}

fn repeat(before: &dyn Reflect, after: &dyn Reflect, other: &mut dyn Reflect, field: &FieldInfo) {
    if before.equals(after) {
        return;
    }
    if other.equals(before) {
        return other.assign(after);
    }
    match before.shape() {
        Shape::Choice(_) if before.variant() != after.variant() => other.assign(after),
        Shape::Choice(_) if before.variant() != other.variant() => {}
        Shape::Record(_) | Shape::Choice(_) => {
            for (index, field) in before.fields().iter().enumerate() {
                repeat(before.child(index), after.child(index), other.child_mut(index), field);
            }
        }
        Shape::Optional(_) if [before, after, other].iter().all(|value| value.child_count() == 1) => {
            repeat(before.child(0), after.child(0), other.child_mut(0), field);
        }
        Shape::Map(_) => repeat_in_map(before, after, other, field),
        Shape::Leaf(_) if field.relative => shift(before, after, other, field),
        // The items of two lists have nothing to do with each other, so a list is one value.
        Shape::Leaf(_) | Shape::List(_) | Shape::Optional(_) => other.assign(after),
    }
}

fn repeat_in_map(before: &dyn Reflect, after: &dyn Reflect, other: &mut dyn Reflect, field: &FieldInfo) {
    for key in before.keys() {
        if let (None, Some(index)) = (after.index_of_key(key), other.index_of_key(key)) {
            other.rearrange(Rearrange::Remove(index));
        }
    }
    for (index, key) in after.keys().enumerate() {
        let old = before.index_of_key(key).map(|index| before.child(index));
        let new = after.child(index);
        match (old, other.index_of_key(key)) {
            (Some(old), _) if old.equals(new) => {}
            (Some(old), Some(own)) => repeat(old, new, other.child_mut(own), field),
            (None, Some(own)) => other.child_mut(own).assign(new),
            (_, None) => {
                let last = other.child_count();
                // Adding avoids a key that differs from another only in letter case, and renaming does not.
                other.rearrange(Rearrange::Add(key.to_owned()));
                other.rearrange(Rearrange::Rename(last, key.to_owned()));
                other.child_mut(last).assign(new);
            }
        }
    }
}

fn shift(before: &dyn Reflect, after: &dyn Reflect, other: &mut dyn Reflect, field: &FieldInfo) {
    let moved = |own: f64, from: f64, to: f64| round_position((own + to - from).clamp(field.min, field.max));
    match (before.downcast::<Point>(), after.downcast::<Point>(), other.downcast_mut::<Point>()) {
        (Some(from), Some(to), Some(own)) => *own = (moved(own.0, from.0, to.0), moved(own.1, from.1, to.1)),
        _ => unreachable!("the macro lets only a point be relative"),
    }
}
