//! Puts a module's functions in the order of their code. Similar ones then lie within gzip's reach of each other.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

pub fn sort_functions(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..bodies.len()).collect();
    order.sort_by_key(|old| bodies[*old]);
    // Imported functions have the first indices, and keep them.
    let mut new_indices: Vec<_> = (0..).take(imported as usize + order.len()).collect();
    for (new, old) in (imported..).zip(&order) {
        new_indices[imported as usize + old] = new;
    }
    let mut module = Module::new();
    Sorter { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Sorter {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    new_indices: Vec<u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        for place in &self.order {
            new.function(types[*place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|place| self.parse_function_body(new, bodies[place].clone()))
    }
}
