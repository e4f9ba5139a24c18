//! Every operation that a program can call.
//!
//! The API's routes, its OpenAPI document and the MCP tools are made from this list.

mod arguments;
mod figures;
mod imports;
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
        access::roles::Action,
        display_as_json_name,
        error::{Error, Result},
        message::{Message, message},
        typed::json::typed,
        words,
    },
    store::PageRange,
};

type Call = Box<dyn Fn(Service, Value) -> BoxFuture<'static, Result<Value>> + Send + Sync>;

/// Its name in JSON is its tool's name, and its `operationId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Operation {
    CheckPost,
    WatchPost,
    FindPosts,
    ListTasks,
    GetTask,
    CancelTask,
    MakeReport,
    MakeSnapshot,
    GetSnapshot,
    ImportCounts,
    LintReport,
    SubmitReview,
    SubmitEnvelope,
    ListReviews,
    ApproveReview,
    RejectReview,
    EscalateReview,
    ListAudit,
    StartJob,
    ListJobs,
    GetJob,
    AcceptJob,
    DelegateJob,
    FinishJob,
    FailJob,
    CancelJob,
    RecordDelivery,
}

display_as_json_name!(Operation);

/// How an operation is called, and by whom.
pub(crate) struct Endpoint {
    pub operation: Operation,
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

impl Endpoint {
    /// The types of `call` give the schemas, so that those cannot differ from what it does.
    fn new<Input, Output, Work>(
        operation: Operation,
        route: &'static str,
        action: Action,
        summary: &'static str,
        call: fn(Service, Input) -> Work,
    ) -> Self
    where
        Input: DeserializeOwned + JsonSchema + Send + 'static,
        Output: Serialize + JsonSchema + Send + 'static,
        Work: Future<Output = Result<Output>> + Send + 'static,
    {
        let (method, path) = route.split_once(' ').unwrap_or_default();
        let mut input = schema::<Input>(SchemaSettings::draft2020_12());
        input["additionalProperties"] = false.into();
        input
            .as_object_mut()
            .into_iter()
            .for_each(|input| input.retain(|key, _| key != "title" && key != "description"));
        let call: Call = Box::new(move |service, arguments| {
            Box::pin(async move {
                let result = call(service.clone(), typed(&arguments)?).await?;
                // A report of many posts takes a while to become JSON, which no other request may wait for.
                service.run_gate(move || json!(result)).await
            })
        });
        Self {
            operation,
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
        use Operation::{CheckPost, FindPosts, LintReport};
        self.method == "GET" || matches!(self.operation, CheckPost | FindPosts | LintReport)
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

impl<T: Serialize> Paged<T> {
    fn new(items: Vec<T>, page: PageRange) -> Self {
        let last = items.last().filter(|_| items.len() == page.most);
        let next = last.and_then(|last| json!(last)["id"].as_str().map(String::from));
        Self { items, next }
    }
}

pub(crate) static ENDPOINTS: LazyLock<Vec<Endpoint>> = LazyLock::new(|| {
    [
        posts::endpoints(),
        figures::endpoints(),
        imports::endpoints(),
        reviews::endpoints(),
        jobs::endpoints(),
    ]
    .into_iter()
    .flatten()
    .collect()
});
