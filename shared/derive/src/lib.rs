//! `#[model]` declares a type of the file format once: serde reading, `Default` and `Reflect` all come from it.
//!
//! A field's doc comment is its help text. `#[field(...)]` takes `default`, and any member of `FieldInfo`. On a variant
//! with one unnamed field, it describes that field. An enum's default is its first variant.

mod field;

mod bound;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Fields, Ident, LitStr, parse_macro_input};

use field::Field;

#[proc_macro_attribute]
pub fn model(_: proc_macro::TokenStream, input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// See `curtain_shared::bind`.
#[proc_macro_attribute]
pub fn bound(_: proc_macro::TokenStream, input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    bound::expand(parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// A struct, or one variant of an enum.
struct Variant {
    info: TokenStream,
    pattern: TokenStream,
    default: TokenStream,
    fields: Vec<Field>,
}

fn expand(mut input: DeriveInput) -> syn::Result<TokenStream> {
    let name = input.ident.clone();
    let help = help(&input.attrs);
    let (kind, variants) = match &mut input.data {
        Data::Struct(data) => {
            (quote!(Record), vec![variant(&name, &name, &quote!(Self), &mut input.attrs.clone(), &mut data.fields)?])
        }
        Data::Enum(data) => {
            let variants = data.variants.iter_mut().map(|v| {
                let ident = &v.ident;
                variant(&name, ident, &quote!(Self::#ident), &mut v.attrs, &mut v.fields)
            });
            (quote!(Choice), variants.collect::<syn::Result<_>>()?)
        }
        Data::Union(_) => return Err(syn::Error::new_spanned(name, "a model is a struct or an enum")),
    };

    let infos = variants.iter().map(|v| &v.info);
    let patterns: Vec<_> = variants.iter().map(|v| &v.pattern).collect();
    let defaults: Vec<_> = variants.iter().map(|v| &v.default).collect();
    let first_default = defaults[0];
    let indices: Vec<_> = (0..variants.len()).collect();
    let default_items = variants.iter().flat_map(|v| &v.fields).map(|f| &f.default_item);
    let per_field = |body: fn(&Ident, &Ident) -> TokenStream| {
        let arms = variants.iter().flat_map(|v| {
            v.fields.iter().enumerate().map(move |(index, field)| {
                let pattern = &v.pattern;
                let body = body(&field.binding, &field.default_fn);
                quote!((#pattern, #index) => #body,)
            })
        });
        quote!(match (self, index) { #(#arms)* _ => unreachable!("no field {index}") })
    };
    let child = per_field(|binding, _| quote!(#binding));
    let is_default = per_field(|binding, default| quote!(*#binding == #default()));
    let reset = per_field(|binding, default| quote!(*#binding = #default()));
    let type_name = name.to_string();

    Ok(quote! {
        #[derive(Clone, Debug, PartialEq, ::serde::Deserialize)]
        #[serde(deny_unknown_fields, remote = "Self")]
        #input

        impl<'de> ::serde::Deserialize<'de> for #name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                ::curtain_shared::text::budget::spend_bytes(size_of::<Self>()).map_err(::serde::de::Error::custom)?;
                Self::deserialize(deserializer)
            }
        }

        #(#default_items)*

        impl Default for #name {
            fn default() -> Self { #first_default }
        }

        #[automatically_derived]
        #[allow(unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {
            use ::curtain_shared::reflect::{FieldInfo, Group, Handle, Model, Refers, Reflect, Shape, TypeInfo, VariantInfo};
            static INFO: TypeInfo = TypeInfo { name: #type_name, help: #help, variants: &[#(#infos),*] };
            impl Model for #name {
                fn declared_shape() -> Shape { Shape::#kind(&INFO) }
            }
            impl Reflect for #name {
                fn shape(&self) -> Shape { Self::declared_shape() }
                fn variant(&self) -> usize { match self { #(#patterns => #indices,)* } }
                fn set_variant(&mut self, index: usize) { match index { #(#indices => *self = #defaults,)* _ => {} } }
                fn child_count(&self) -> usize { INFO.variants[self.variant()].fields.len() }
                fn child(&self, index: usize) -> &dyn Reflect { #child }
                fn child_mut(&mut self, index: usize) -> &mut dyn Reflect { #child }
                fn is_default(&self, index: usize) -> bool { #is_default }
                fn reset(&mut self, index: usize) { #reset }
            }
        };
    })
}

fn variant(
    owner: &Ident,
    name: &Ident,
    path: &TokenStream,
    attrs: &mut Vec<Attribute>,
    declared: &mut Fields,
) -> syn::Result<Variant> {
    let variant_help = help(attrs);
    let siblings: Vec<_> = declared.iter().filter_map(|field| field.ident.clone()).collect();
    let mut fields = Vec::new();
    for declaration in declared.iter_mut() {
        fields.push(field::declare(&format!("{owner}_{name}"), declaration, &siblings, attrs)?);
    }
    let bindings: Vec<_> = fields.iter().map(|f| &f.binding).collect();
    let defaults = fields.iter().map(|f| &f.default_fn);
    let (pattern, default) = match declared {
        Fields::Named(_) => (quote!(#path { #(#bindings),* }), quote!(#path { #(#bindings: #defaults()),* })),
        Fields::Unnamed(_) => (quote!(#path(#(#bindings),*)), quote!(#path(#(#defaults()),*))),
        Fields::Unit => (path.clone(), path.clone()),
    };
    let name = name.to_string();
    let infos = fields.iter().map(|f| &f.info);
    let info = quote!(VariantInfo { name: #name, help: #variant_help, fields: &[#(#infos),*] });
    Ok(Variant { info, pattern, default, fields })
}

fn help(attrs: &[Attribute]) -> String {
    let lines = attrs.iter().filter(|attr| attr.path().is_ident("doc")).filter_map(|attr| {
        let value = &attr.meta.require_name_value().ok()?.value;
        Some(syn::parse2::<LitStr>(value.to_token_stream()).ok()?.value().trim().to_owned())
    });
    lines.collect::<Vec<_>>().join(" ")
}
