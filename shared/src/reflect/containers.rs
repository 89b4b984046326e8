//! Lists, maps, optional values and pointers in the model.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::{Model, Rearrange, Reflect, Shape, Shared, SharedList};
use crate::limits::NAME_BYTES;

/// Named values in the order that they were written. Reading refuses a key that is given twice.
#[derive(Clone, Debug)]
pub struct Map<V>(IndexMap<String, V>);

impl<V> Map<V> {
    /// `base`, or `base2`, `base3` and so on if it is taken in any letter case.
    pub fn unused_name(&self, base: &str) -> String {
        let taken = |name: &str| self.keys().any(|key| key.to_lowercase() == name.to_lowercase());
        let stem = base.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let numbered = (2..=self.len() + 2).map(|number| format!("{stem}{number}"));
        std::iter::once(base.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
    }

    /// Gives a value another key, in its place. Does nothing if that key is taken.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(index) = self.get_index_of(from) {
            _ = self.replace_index(index, to.to_owned());
        }
    }
}

impl<V: PartialEq> Map<V> {
    /// The keys that only one of the two has, or that they have different values for.
    pub fn differing_keys<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        let changed = self.iter().filter(|(key, value)| other.get(*key) != Some(value)).map(|(key, _)| key);
        changed.chain(other.keys().filter(|key| !self.contains_key(*key)))
    }
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<V: PartialEq> PartialEq for Map<V> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

impl<V> Deref for Map<V> {
    type Target = IndexMap<String, V>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V> DerefMut for Map<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Into<String>, V> FromIterator<(K, V)> for Map<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<V>(PhantomData<V>);
        impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
            type Value = Map<V>;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("named values in braces")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Map<V>, A::Error> {
                let mut map = Map::default();
                while let Some(key) = entries.next_key::<String>()? {
                    if key.len() > NAME_BYTES {
                        return Err(A::Error::custom(format!("A name has at most {NAME_BYTES} bytes")));
                    }
                    if map.contains_key(&key) {
                        return Err(A::Error::custom(format!("{key:?} is given twice")));
                    }
                    map.insert(key, entries.next_value()?);
                }
                map.shrink_to_fit();
                Ok(map)
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

impl<T: Model> Model for Vec<T> {
    fn declared_shape() -> Shape {
        Shape::List(T::declared_shape)
    }
}

impl<T: Model> Reflect for Vec<T> {
    fn shape(&self) -> Shape {
        Self::declared_shape()
    }
    fn child_count(&self) -> usize {
        self.len()
    }
    fn child(&self, index: usize) -> &dyn Reflect {
        &self[index]
    }
    fn child_mut(&mut self, index: usize) -> &mut dyn Reflect {
        &mut self[index]
    }
    fn rearrange(&mut self, change: Rearrange) {
        match change {
            Rearrange::Add(_) => self.push(T::default()),
            Rearrange::Duplicate(index) => self.insert(index + 1, self[index].clone()),
            Rearrange::Remove(index) => _ = self.remove(index),
            Rearrange::Swap(a, b) => self.swap(a, b),
            Rearrange::Rename(..) => {}
        }
    }
}

impl<T: Model> Model for Map<T> {
    fn declared_shape() -> Shape {
        Shape::Map(T::declared_shape)
    }
}

impl<T: Model> Reflect for Map<T> {
    fn shape(&self) -> Shape {
        Self::declared_shape()
    }
    fn child_count(&self) -> usize {
        self.len()
    }
    fn child(&self, index: usize) -> &dyn Reflect {
        &self.0[index]
    }
    fn child_mut(&mut self, index: usize) -> &mut dyn Reflect {
        &mut self.0[index]
    }
    fn key(&self, index: usize) -> &str {
        self.get_index(index).map_or("", |(key, _)| key)
    }
    fn rearrange(&mut self, change: Rearrange) {
        match change {
            Rearrange::Add(key) => {
                let key = self.unused_name(&key);
                self.insert(key, T::default());
            }
            Rearrange::Duplicate(index) => {
                let key = self.unused_name(self.key(index));
                let value = self.0[index].clone();
                self.shift_insert(index + 1, key, value);
            }
            Rearrange::Remove(index) => _ = self.shift_remove_index(index),
            Rearrange::Swap(a, b) => self.swap_indices(a, b),
            Rearrange::Rename(index, key) => _ = self.replace_index(index, key),
        }
    }
}

impl<T: Model> Model for Option<T> {
    fn declared_shape() -> Shape {
        Shape::Optional(T::declared_shape)
    }
}

impl<T: Model> Reflect for Option<T> {
    fn shape(&self) -> Shape {
        Self::declared_shape()
    }
    fn child_count(&self) -> usize {
        usize::from(self.is_some())
    }
    fn child(&self, index: usize) -> &dyn Reflect {
        &self.as_slice()[index]
    }
    fn child_mut(&mut self, index: usize) -> &mut dyn Reflect {
        &mut self.as_mut_slice()[index]
    }
    fn rearrange(&mut self, change: Rearrange) {
        match change {
            Rearrange::Add(_) => *self = Some(T::default()),
            Rearrange::Remove(_) => *self = None,
            _ => {}
        }
    }
}

/// A pointer looks like what it points to.
macro_rules! pointer {
    ($pointer:ident to $target:ty) => {
        impl<T: Model> Model for $pointer<T> {
            fn declared_shape() -> Shape {
                <$target>::declared_shape()
            }
        }
        impl<T: Model> Reflect for $pointer<T> {
            fn shape(&self) -> Shape {
                <$target>::declared_shape()
            }
            fn child_count(&self) -> usize {
                <$target>::child_count(self)
            }
            fn child(&self, index: usize) -> &dyn Reflect {
                <$target>::child(self, index)
            }
            fn child_mut(&mut self, index: usize) -> &mut dyn Reflect {
                <$target>::child_mut(self, index)
            }
            fn variant(&self) -> usize {
                <$target>::variant(self)
            }
            fn set_variant(&mut self, index: usize) {
                <$target>::set_variant(self, index);
            }
            fn is_default(&self, index: usize) -> bool {
                <$target>::is_default(self, index)
            }
            fn reset(&mut self, index: usize) {
                <$target>::reset(self, index);
            }
            fn key(&self, index: usize) -> &str {
                <$target>::key(self, index)
            }
            fn rearrange(&mut self, change: Rearrange) {
                <$target>::rearrange(self, change);
            }
            fn pointee(&self) -> Option<&dyn Reflect> {
                Some(&**self)
            }
            fn pointee_mut(&mut self) -> Option<&mut dyn Reflect> {
                Some(&mut **self)
            }
        }
    };
}
pointer!(Shared to T);
pointer!(Box to T);
pointer!(SharedList to Vec<Shared<T>>);
