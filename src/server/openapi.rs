//! The API's description, made from the same list as its routes.

use serde_json::{Value, json};

use crate::service::operations::{ENDPOINTS, Endpoint};

const ERRORS: &str = "400 bad input, 401 no valid token, 403 refused, 404 not found, 413 too large, \
    429 too many requests, 500 a fault of the server, 503 try again.";

fn content(schema: &Value) -> Value {
    json!({"application/json": {"schema": schema}})
}

fn describe(endpoint: &Endpoint) -> Value {
    let is_in_path = |name: &str| endpoint.path.contains(&format!("{{{name}}}"));
    let mut body = endpoint.input.clone();
    let fields = body["properties"].as_object().cloned().unwrap_or_default();
    let parameter = |(name, schema): (&String, &Value)| {
        if is_in_path(name) {
            return Some(
                json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}),
            );
        }
        (endpoint.method == "GET").then(|| json!({"name": name, "in": "query", "schema": schema}))
    };
    let error = json!({"type": "object", "required": ["error"], "properties": {"error": {"type": "string"}}});
    let mut described = json!({
        "operationId": endpoint.operation,
        "summary": endpoint.summary,
        "description": format!("Needs a role that allows `{}`.", endpoint.action),
        "parameters": fields.iter().filter_map(parameter).collect::<Value>(),
        "responses": {
            "200": {
                "description": "The result. Allow for new fields and values.",
                "content": content(&endpoint.output),
            },
            "default": {"description": ERRORS, "content": content(&error)},
        },
    });
    if endpoint.method == "POST" {
        body["properties"] = fields
            .into_iter()
            .filter(|(name, _)| !is_in_path(name))
            .collect();
        body["required"] = body["required"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|name| !name.as_str().is_some_and(is_in_path))
            .cloned()
            .collect();
        described["requestBody"] =
            json!({"required": !body["required"][0].is_null(), "content": content(&body)});
    }
    described
}

pub(super) fn document() -> Value {
    let mut paths = json!({});
    for endpoint in ENDPOINTS.iter() {
        paths[format!("/api/v1{}", endpoint.path)][endpoint.method.to_lowercase()] =
            describe(endpoint);
    }
    json!({
        "openapi": "3.1.0",
        "info": {"title": "pubverify", "version": env!("CARGO_PKG_VERSION")},
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}],
        "paths": paths,
    })
}
