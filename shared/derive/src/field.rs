//! One field's declaration: its doc comment and its `#[field(...)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Error, Expr, Ident, LitStr, Token, parse_quote};

pub struct Field {
    /// Its `FieldInfo`.
    pub info: TokenStream,
    pub binding: Ident,
    pub default_fn: Ident,
    pub default_item: TokenStream,
}

/// What a field's `#[field(...)]` says.
#[derive(Default)]
struct Options {
    name: Option<String>,
    default: Option<Expr>,
    has_keys: bool,
    is_relative: bool,
    handle: Option<Ident>,
    /// Fields of its `FieldInfo`.
    info: Vec<TokenStream>,
}

/// `siblings` are the names of its record's fields. An unnamed field is described by its variant's attributes.
pub fn declare(
    owner: &str,
    field: &mut syn::Field,
    siblings: &[Ident],
    variant_attrs: &mut Vec<Attribute>,
) -> syn::Result<Field> {
    let ty = field.ty.clone();
    let type_text = ty.to_token_stream().to_string().replace(' ', "");
    let is_named = field.ident.is_some();
    let binding = field.ident.clone().unwrap_or_else(|| format_ident!("inner"));
    let attrs = if is_named { &mut field.attrs } else { variant_attrs };
    let help = crate::help(attrs);
    let mut options = Options::default();
    for attr in attrs.extract_if(.., |attr| attr.path().is_ident("field")) {
        attr.parse_nested_meta(|option| options.read(&option, siblings))?;
    }
    if let Some(fault) = options.fault(&type_text, &help) {
        return Err(Error::new_spanned(&ty, fault));
    }

    let name = if is_named { options.name.unwrap_or_else(|| binding.to_string()) } else { String::new() };
    let default = match options.default {
        Some(value) if ["Num", "Flag", "String"].contains(&type_text.as_str()) => quote!(<#ty>::from(#value)),
        Some(value) => quote!(#value),
        None => quote!(Default::default()),
    };
    let default_fn = format_ident!("default_{}_{binding}", owner.to_lowercase());
    if is_named {
        let default_name = default_fn.to_string();
        field.attrs.push(parse_quote!(#[serde(rename = #name, default = #default_name)]));
    }
    if type_text == "u32" {
        field.attrs.push(parse_quote!(#[serde(deserialize_with = "::curtain_shared::text::whole_number")]));
    }
    let info = options.info;
    Ok(Field {
        info: quote!(FieldInfo {
            name: #name, help: #help, shape: <#ty as Model>::declared_shape, #(#info,)* ..FieldInfo::PLAIN
        }),
        default_item: quote!(#[allow(clippy::all, clippy::pedantic)] fn #default_fn() -> #ty { #default }),
        binding,
        default_fn,
    })
}

impl Options {
    /// Takes in one option. One that `FieldInfo` lacks fails to compile there.
    fn read(&mut self, option: &ParseNestedMeta, siblings: &[Ident]) -> syn::Result<()> {
        let key = option.path.require_ident()?;
        if !option.input.peek(Token![=]) {
            self.is_relative |= key == "relative";
            self.info.push(quote!(#key: true));
            return Ok(());
        }
        let value: Expr = option.value()?.parse()?;
        match key.to_string().as_str() {
            "name" => self.name = Some(syn::parse2::<LitStr>(value.to_token_stream())?.value()),
            "default" => self.default = Some(value),
            "min" | "max" => self.info.push(quote!(#key: (#value) as f64)),
            "group" => self.info.push(quote!(group: Group::#value)),
            "refers" | "defines" => self.info.push(quote!(#key: Some(Refers::#value))),
            "keys" => {
                self.has_keys = true;
                self.info.push(quote!(keys: Some(Refers::#value)));
            }
            "overrides" => {
                let sibling: Ident = syn::parse2(value.to_token_stream())?;
                let index = siblings.iter().position(|name| *name == sibling);
                let index = index.ok_or_else(|| Error::new_spanned(&sibling, "there is no such field beside it"))?;
                self.has_keys = true;
                self.info.push(quote!(overrides: Some(#index), keys: Some(Refers::Parameter), group: Group::Values));
            }
            "handle" => {
                self.handle = Some(syn::parse2(value.to_token_stream())?);
                self.info.push(quote!(handle: Some(Handle::#value)));
            }
            _ => self.info.push(quote!(#key: #value)),
        }
        Ok(())
    }

    /// What the declaration lacks, or says that cannot work for its type.
    fn fault(&self, type_text: &str, help: &str) -> Option<&'static str> {
        if help.is_empty() {
            return Some("a field needs a doc comment, which is its help text");
        }
        if type_text == "Map<Value>" && !self.has_keys {
            return Some("say whose values these are: `overrides = FIELD`, or `keys = Parameter` for its own");
        }
        if self.is_relative && type_text != "Point" {
            return Some("only a Point can be relative");
        }
        let handle = self.handle.as_ref()?;
        if handle == "Offset" || handle == "Size" {
            (type_text != "Point").then_some("this handle needs a Point")
        } else {
            (type_text != "Num" && type_text != "f64").then_some("this handle needs a Num or an f64")
        }
    }
}
