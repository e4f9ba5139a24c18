//! Every operation that a program can call.
//!
//! The API's routes, its OpenAPI document and the MCP tools are made from this list.

mod arguments;
mod figures;
mod jobs;
mod posts;
mod reviews;

use std::sync::LazyLock;

use futures_util::future::BoxFuture;
use schemars::{JsonSchema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub(crate) use self::arguments::Id;
use super::Service;
use crate::{
    domain::{
        error::{Error, Result},
        message::{Message, message},
        review::roles::Action,
        typed::json::typed,
        words,
    },
    store::Page,
};

type Call = Box<dyn Fn(Service, Value) -> BoxFuture<'static, Result<Value>> + Send + Sync>;

pub(crate) struct Operation {
    pub name: &'static str,
    pub summary: &'static str,
    pub action: Action,
    /// `GET` or `POST`.
    pub method: &'static str,
    /// Below `/api/v1`.
    pub path: &'static str,
    pub input: Value,
    pub output: Value,
    call: Call,
}

fn schema<T: JsonSchema>(settings: SchemaSettings) -> Value {
    // Formats such as uint32 make MCP clients warn.
    let plain = RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
    let settings = settings
        .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None))
        .with_transform(plain);
    settings.into_generator().into_root_schema_for::<T>().into()
}

impl Operation {
    /// `Output` describes what `call` gives.
    fn new<Output: JsonSchema, Input: DeserializeOwned + JsonSchema + Send + 'static, Work>(
        name: &'static str,
        route: &'static str,
        action: Action,
        summary: &'static str,
        call: fn(Service, Input) -> Work,
    ) -> Self
    where
        Work: Future<Output = Result<Value>> + Send + 'static,
    {
        let (method, path) = route.split_once(' ').unwrap_or_default();
        let mut input = schema::<Input>(SchemaSettings::draft2020_12());
        input["additionalProperties"] = false.into();
        input
            .as_object_mut()
            .into_iter()
            .for_each(|input| input.retain(|key, _| key != "title" && key != "description"));
        let call: Call = Box::new(move |service, arguments| {
            Box::pin(async move { call(service, typed(&arguments)?).await })
        });
        Self {
            name,
            summary,
            action,
            method,
            path,
            input,
            output: schema::<Output>(SchemaSettings::draft2020_12().for_serialize()),
            call,
        }
    }

    pub async fn call(&self, service: Service, arguments: Value) -> Result<Value> {
        service.allow(self.action).await?;
        let known = self.input["properties"]
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys().map(String::as_str))
            .collect::<Vec<_>>();
        let fields = arguments
            .as_object()
            .ok_or_else(|| Error::new(message!("arguments-not-an-object")))?;
        // A misspelt `title` would otherwise verify any post.
        match fields.keys().find(|key| !known.contains(&key.as_str())) {
            Some(stray) => Err(Error::new(message!(
                "arguments-unknown",
                name = words::shortened(stray, 40),
                known = Message::list(known)
            ))),
            None => (self.call)(service, arguments).await,
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.method == "GET" || matches!(self.name, "check_post" | "find_posts" | "lint_report")
    }

    pub fn reaches_sites(&self) -> bool {
        matches!(self.action, Action::Check | Action::Watch)
    }
}

/// One page of a list, oldest first.
#[derive(Serialize, JsonSchema)]
struct Paged<T> {
    items: Vec<T>,
    /// Give it as `after` for the next page. Null on the last.
    next: Option<String>,
}

fn paged<T: Serialize>(items: Vec<T>, page: Page) -> Value {
    let last = items
        .last()
        .filter(|_| items.len() == page.most)
        .and_then(|last| json!(last)["id"].as_str().map(String::from));
    json!(Paged { items, next: last })
}

pub(crate) static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    [
        posts::operations(),
        figures::operations(),
        reviews::operations(),
        jobs::operations(),
    ]
    .into_iter()
    .flatten()
    .collect()
});
