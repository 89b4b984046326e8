//! Values that the versions of a project share, so that copying one and comparing two are quick.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A value that snapshots share until one of them changes it. Changing it through `&mut` makes the copy.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    /// Whether both are the very same value, which is quick to tell.
    pub fn same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.same(other) || self.0 == other.0
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

/// A long list that is shared, as each of its items is.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct SharedList<T>(Shared<Vec<Shared<T>>>);

impl<T> SharedList<T> {
    /// See [`Shared::same`].
    pub fn same(&self, other: &Self) -> bool {
        self.0.same(&other.0)
    }
}

impl<T> From<Vec<Shared<T>>> for SharedList<T> {
    fn from(items: Vec<Shared<T>>) -> Self {
        Self(items.into())
    }
}

impl<T: PartialEq> PartialEq for SharedList<T> {
    /// An edit leaves nearly all items as they were, so their addresses are compared first, many at a time.
    fn eq(&self, other: &Self) -> bool {
        const AT_ONCE: usize = 32;
        if self.same(other) {
            return true;
        }
        if self.len() != other.len() {
            return false;
        }
        let (own_runs, own_rest) = self.as_chunks::<AT_ONCE>();
        let (other_runs, other_rest) = other.as_chunks::<AT_ONCE>();
        own_runs.iter().zip(other_runs).all(|(a, b)| are_all_same(a, b) || a == b) && own_rest == other_rest
    }
}

/// It has no branch, so that it runs on the vector unit.
fn are_all_same<T>(a: &[Shared<T>], b: &[Shared<T>]) -> bool {
    let mut differing_bits = 0;
    for (a, b) in a.iter().zip(b) {
        differing_bits |= Arc::as_ptr(&a.0).addr() ^ Arc::as_ptr(&b.0).addr();
    }
    differing_bits == 0
}

impl<T> Deref for SharedList<T> {
    type Target = Vec<Shared<T>>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Clone> DerefMut for SharedList<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_equal_by_their_values_wherever_one_has_been_replaced() {
        let list = SharedList::from((0..70).map(Shared::from).collect::<Vec<_>>());
        for place in 0..70 {
            let mut edited = list.clone();
            *edited[place] += 1;
            assert_ne!(edited, list);
            *edited[place] -= 1;
            assert_eq!(edited, list);
            edited.truncate(place);
            assert_ne!(edited, list);
        }
    }
}
