//! Holds the two catalogues and every `message!` in the workspace to each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::{TokenStream, TokenTree};

use crate::{Language, catalogue};

type Names = BTreeSet<String>;

/// Each code, with the variables that its text needs.
fn definitions(language: Language) -> BTreeMap<String, Names> {
    let mut defined = BTreeMap::new();
    for (area, source) in catalogue::files(language) {
        let resource = fluent_syntax::parser::parse(source)
            .unwrap_or_else(|(_, errors)| panic!("{language:?} {area}.ftl: {errors:?}"));
        for entry in resource.body {
            let Entry::Message(message) = entry else {
                continue;
            };
            let code = message.id.name;
            let mut variables = Names::new();
            collect_variables(&message.value.expect(code), &mut variables);
            let earlier = defined.insert(code.to_owned(), variables);
            assert!(earlier.is_none(), "{language:?} defines {code} twice");
        }
    }
    defined
}

fn collect_variables(pattern: &Pattern<&str>, variables: &mut Names) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                for variant in variants {
                    collect_variables(&variant.value, variables);
                }
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => {
                variables.insert(id.name.into());
            }
            InlineExpression::StringLiteral { .. } => {}
            other => panic!("use only variables and literals, which can be checked: {other:?}"),
        }
    }
}

/// One `message!` in the source.
struct Use {
    file: PathBuf,
    code: String,
    arguments: Names,
}

fn uses() -> Vec<Use> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut paths = vec![root.join("src"), root.join("probes/src")];
    let mut uses = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            collect_uses(source.parse().unwrap(), &path, &mut uses);
        }
    }
    uses
}

fn collect_uses(tokens: TokenStream, file: &Path, uses: &mut Vec<Use>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for window in tokens.windows(3) {
        if let [
            TokenTree::Ident(name),
            TokenTree::Punct(bang),
            TokenTree::Group(call),
        ] = window
            && name == "message"
            && bang.as_char() == '!'
        {
            uses.push(read_use(call.stream(), file));
        }
    }
    for token in tokens {
        if let TokenTree::Group(group) = token {
            collect_uses(group.stream(), file, uses);
        }
    }
}

fn read_use(call: TokenStream, file: &Path) -> Use {
    let tokens: Vec<String> = call.into_iter().map(|token| token.to_string()).collect();
    let mut names = tokens
        .split(|token| token == ",")
        .filter_map(<[String]>::first);
    Use {
        file: file.into(),
        code: names.next().unwrap().trim_matches('"').into(),
        arguments: names.cloned().collect(),
    }
}

#[test]
fn every_message_has_its_text_and_arguments_in_both_languages() {
    let uses = uses();
    let mut faults = Vec::new();
    for language in [Language::English, Language::Chinese] {
        let defined = definitions(language);
        for Use {
            file,
            code,
            arguments,
        } in &uses
        {
            let place = format!("{}: {code} in {language:?}", file.display());
            match defined.get(code) {
                None => faults.push(format!("{place} is missing")),
                Some(needed) if needed.is_subset(arguments) => {}
                Some(needed) => faults.push(format!("{place} needs {needed:?}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_text_is_left_unused() {
    let used: Names = uses().into_iter().map(|found| found.code).collect();
    for language in [Language::English, Language::Chinese] {
        let defined: Names = definitions(language).into_keys().collect();
        let unused: Vec<_> = defined.difference(&used).collect();
        assert!(unused.is_empty(), "unused in {language:?}: {unused:?}");
    }
}
