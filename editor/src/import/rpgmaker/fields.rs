//! Reads a JSON object key by key, so that whatever is left over can be reported.

use curtain_shared::model::{Num, Value};
use curtain_shared::problem::did_you_mean;
use serde_json::Value as Json;

use super::data::Object;
use crate::import::draft::Draft;
use crate::import::values::{as_flag, as_whole, formula};

pub struct Fields {
    object: Object,
    asked: Vec<&'static str>,
}

impl Fields {
    pub fn new(object: Object) -> Self {
        let given = object.into_iter().filter(|(_, value)| !value.is_null());
        Self { object: given.map(|(key, value)| (key.trim().to_owned(), value)).collect(), asked: Vec::new() }
    }

    /// Takes a key's value, if `read` accepts it.
    pub fn take<T>(&mut self, key: &'static str, read: impl FnOnce(&Json) -> Option<T>) -> Option<T> {
        self.asked.push(key);
        let value = read(self.object.get(key)?)?;
        self.object.shift_remove(key);
        Some(value)
    }

    pub fn json(&mut self, key: &'static str) -> Option<Json> {
        self.take(key, |json| Some(json.clone()))
    }

    pub fn object(&mut self, key: &'static str) -> Option<Object> {
        self.take(key, |json| json.as_object().cloned())
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.take(key, |json| Some(json.as_str()?.trim().to_owned()))
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        self.take(key, |json| as_flag(value(json)?))
    }

    pub fn whole(&mut self, key: &'static str) -> Option<u32> {
        self.take(key, whole)
    }

    pub fn num(&mut self, key: &'static str) -> Option<Num> {
        self.take(key, |json| json.as_f64().map(Num::Fixed).or_else(|| json.as_str().map(formula)))
    }

    /// An angle in radians, as degrees.
    pub fn degrees(&mut self, key: &'static str) -> Option<Num> {
        let radians = self.take(key, |json| json.as_f64().map(|it| it.to_string()).or(json.as_str().map(Into::into)));
        radians.map(|radians| formula(&format!("({radians}) * 180 / pi")))
    }

    /// Notes each key that was not taken.
    pub fn finish(self, draft: &mut Draft) {
        for key in self.object.keys() {
            let cause = if self.asked.contains(&key.as_str()) {
                "it has the wrong kind of value.".to_owned()
            } else if key == "params" {
                "overrides are written without \"params\": {…} around them.".to_owned()
            } else {
                format!("Curtain has no such setting here{}", did_you_mean(key, self.asked.iter().copied()))
            };
            draft.note(format!("{key:?} is not applied: {cause}"));
        }
    }
}

pub fn value(json: &Json) -> Option<Value> {
    match json {
        Json::Bool(on) => Some(Value::Flag(*on)),
        Json::String(text) => Some(Value::from(text.trim())),
        _ => json.as_f64().map(Value::Number),
    }
}

pub fn whole(json: &Json) -> Option<u32> {
    as_whole(value(json)?)
}
