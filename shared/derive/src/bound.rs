//! `#[bound]` declares the compiled twin of a model type, so that its variants and fields are written only once.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Fields, GenericArgument, Ident, PathArguments, Type};

/// A struct, or one variant of an enum.
struct Twin {
    declaration: TokenStream,
    /// Takes the source apart.
    pattern: TokenStream,
    /// Puts the twin together.
    construction: TokenStream,
}

struct Field {
    name: Ident,
    ty: TokenStream,
    value: TokenStream,
    is_first: bool,
}

pub fn expand(mut input: DeriveInput) -> syn::Result<TokenStream> {
    let name = input.ident.clone();
    let twin_name = format_ident!("Bound{name}");
    let (declaration, arms) = match &mut input.data {
        Data::Struct(data) => {
            let Twin { declaration, pattern, construction } = twin(&name, &[], &mut data.fields, &quote!(pub));
            (quote!(struct #twin_name<F: Forms> #declaration), quote!(Self #pattern => #twin_name #construction))
        }
        Data::Enum(data) => {
            let mut variants = Vec::new();
            let mut arms = Vec::new();
            for variant in &mut data.variants {
                let ident = &variant.ident;
                let Twin { declaration, pattern, construction } =
                    twin(&name, &variant.attrs, &mut variant.fields, &quote!());
                variants.push(quote!(#ident #declaration));
                arms.push(quote!(Self::#ident #pattern => #twin_name::#ident #construction));
            }
            (quote!(enum #twin_name<F: Forms> { #(#variants),* }), quote!(#(#arms),*))
        }
        Data::Union(_) => return Err(syn::Error::new_spanned(name, "a model is a struct or an enum")),
    };
    let help = format!("[`{name}`], with its formulas and names in their compiled forms.");
    Ok(quote! {
        #input

        #[doc = #help]
        pub #declaration

        impl #name {
            pub fn bind<F: Forms>(&self, binder: &mut impl ::curtain_shared::bind::Binder<F>) -> #twin_name<F> {
                match self { #arms }
            }
        }
    })
}

fn twin(owner: &Ident, variant_attrs: &[Attribute], declared: &mut Fields, visibility: &TokenStream) -> Twin {
    let mut fields = Vec::new();
    for field in declared.iter_mut() {
        let is_first = field.attrs.extract_if(.., |attr| attr.path().is_ident("bound_first")).count() > 0;
        let refers = refers(if field.ident.is_some() { &field.attrs } else { variant_attrs });
        let name = field.ident.clone().unwrap_or_else(|| format_ident!("inner"));
        let (ty, value) = convert(owner, &field.ty, refers.as_ref(), &name.to_token_stream());
        fields.push(Field { name, ty, value, is_first });
    }
    fields.sort_by_key(|field| !field.is_first);
    let names: Vec<_> = fields.iter().map(|field| &field.name).collect();
    let types = fields.iter().map(|field| &field.ty);
    let values = fields.iter().map(|field| &field.value);
    match declared {
        Fields::Named(_) => Twin {
            declaration: quote!({ #(#visibility #names: #types),* }),
            pattern: quote!({ #(#names),* }),
            construction: quote!({ #(#names: #values),* }),
        },
        Fields::Unnamed(_) => Twin {
            declaration: quote!((#(#types),*)),
            pattern: quote!((#(#names),*)),
            construction: quote!((#(#values),*)),
        },
        Fields::Unit => Twin { declaration: quote!(), pattern: quote!(), construction: quote!() },
    }
}

/// The twin's type for a field, and the code that makes its value from a reference to the source's.
fn convert(owner: &Ident, ty: &Type, refers: Option<&Ident>, source: &TokenStream) -> (TokenStream, TokenStream) {
    let copied = (quote!(#ty), quote!(*#source));
    let Type::Path(path) = ty else { return copied };
    let Some(last) = path.path.segments.last() else { return copied };
    let outer = &last.ident;
    if let PathArguments::AngleBracketed(generics) = &last.arguments
        && let Some(GenericArgument::Type(inner)) = generics.args.first()
    {
        let (inner, item) = convert(owner, inner, refers, &quote!(item));
        let value = match outer.to_string().as_str() {
            "Box" => quote!({ let item = &**#source; Box::new(#item) }),
            "Option" => quote!(#source.as_ref().map(|item| #item)),
            _ => quote!(#source.iter().map(|item| #item).collect()),
        };
        return (quote!(#outer<#inner>), value);
    }
    if outer == owner {
        let twin = format_ident!("Bound{owner}");
        return (quote!(#twin<F>), quote!(#source.bind(binder)));
    }
    let form = if outer == "Num" || outer == "Flag" { Some(outer) } else { refers };
    let Some(form) = form else { return copied };
    let method = format_ident!("{}", snake_case(&form.to_string()));
    (quote!(F::#form), quote!(binder.#method(#source)))
}

/// What `#[field(refers = Kind)]` says.
fn refers(attrs: &[Attribute]) -> Option<Ident> {
    let list = attrs.iter().find(|attr| attr.path().is_ident("field"))?.meta.require_list().ok()?;
    let mut from_key = list.tokens.clone().into_iter().skip_while(|token| token.to_string() != "refers");
    if let TokenTree::Ident(kind) = from_key.nth(2)? { Some(kind) } else { None }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
