//! Every name that a program may rely on: commands, flags, routes, tools and their fields.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use super::{fixture_text, released_world};
use crate::{
    serving::{Serving, token},
    world::World,
};

type Names = BTreeSet<String>;

pub(super) fn surface(world: &World) -> Names {
    let mut names = Names::new();
    add_command(world, &[], &mut names);

    let owner = token(world, "me", "owner");
    let server = Serving::start(world);
    let document = server.send("GET /openapi.json", &[], "").json();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            add_route(
                operation,
                &format!("{} {path}", method.to_uppercase()),
                &mut names,
            );
        }
    }

    let listed = server.mcp(&owner, "tools/list", json!({}));
    for tool in listed["result"]["tools"].as_array().unwrap() {
        let place = format!("tool {}", tool["name"].as_str().unwrap());
        add_fields(&tool["inputSchema"], &format!("{place} takes "), &mut names);
        names.insert(place);
    }
    names
}

/// A command's flags and the commands below it, as `--help` lists them.
fn add_command(world: &World, path: &[&str], names: &mut Names) {
    let help = world.run(&[path, &["-h"]].concat()).out;
    let help = help.split("\nExample").next().unwrap();
    let place = [&["pubverify"], path].concat().join(" ");
    let flags = Regex::new(r"(?m)^  (?:(-\w), |    )(--[a-z-]+)").unwrap();
    for found in flags.captures_iter(help) {
        for flag in found.iter().skip(1).flatten() {
            if !names.contains(&format!("pubverify {}", flag.as_str())) {
                names.insert(format!("{place} {}", flag.as_str()));
            }
        }
    }
    for found in Regex::new(r"(?m)^  ([a-z][a-z-]*) ")
        .unwrap()
        .captures_iter(help)
    {
        if &found[1] != "help" {
            add_command(world, &[path, &[&found[1]]].concat(), names);
        }
    }
    names.insert(place);
}

fn add_route(operation: &Value, place: &str, names: &mut Names) {
    for parameter in operation["parameters"].as_array().unwrap() {
        names.insert(format!(
            "{place} takes .{}",
            parameter["name"].as_str().unwrap()
        ));
    }
    let schema = |part: &Value| part["content"]["application/json"]["schema"].clone();
    add_fields(
        &schema(&operation["requestBody"]),
        &format!("{place} takes "),
        names,
    );
    add_fields(
        &schema(&operation["responses"]["200"]),
        &format!("{place} gives "),
        names,
    );
    names.insert(place.into());
}

fn add_fields(schema: &Value, place: &str, names: &mut Names) {
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let place = format!("{place}.{name}");
        add_fields(field, &place, names);
        names.insert(place);
    }
    if schema["items"].is_object() {
        add_fields(&schema["items"], &format!("{place}[]"), names);
    }
    for choices in [&schema["anyOf"], &schema["oneOf"]] {
        for choice in choices.as_array().into_iter().flatten() {
            add_fields(choice, place, names);
        }
    }
}

pub(super) fn assert_still_offered(recorded: &str) {
    let now = surface(&released_world());
    let released = fixture_text(recorded);
    let gone: Vec<&str> = released
        .lines()
        .filter(|name| !now.contains(*name))
        .collect();
    assert!(gone.is_empty(), "{gone:#?}");
}

#[test]
fn every_released_flag_route_tool_and_field_is_still_there() {
    assert_still_offered("surface.txt");
}
