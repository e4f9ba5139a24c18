//! The operations as MCP tools.

mod fitting;
mod wording;

use std::sync::Arc;

use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
        ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
        ToolAnnotations,
    },
    service::RequestContext,
};
use serde_json::Value;

use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::message,
        words,
    },
    service::{
        Service,
        operations::{ENDPOINTS, Endpoint, Operation},
    },
};

pub(crate) struct Tools(pub Service);

/// No model may say that a message was delivered.
fn offered() -> impl Iterator<Item = &'static Endpoint> {
    ENDPOINTS
        .iter()
        .filter(|endpoint| endpoint.action != Action::RecordDelivery)
}

fn tool(endpoint: &Endpoint) -> Tool {
    let input = endpoint.input.as_object().cloned().unwrap_or_default();
    let hints = ToolAnnotations::new()
        .read_only(endpoint.is_read_only())
        .destructive(endpoint.action == Action::OverruleTask)
        .idempotent(endpoint.operation != Operation::StartJob)
        .open_world(endpoint.reaches_sites());
    Tool::new(
        endpoint.operation.to_string(),
        endpoint.summary,
        Arc::new(input),
    )
    .with_raw_output_schema(Arc::new(fitting::outline(&endpoint.output)))
    .with_annotations(hints)
}

fn success(operation: Operation, value: Value) -> CallToolResult {
    let mut opening = wording::opening(operation, &value);
    let value = fitting::structured(value);
    let room = fitting::MOST_TEXT - opening.len() - wording::ABRIDGED.len();
    let (text, is_whole) = fitting::text(&value, room);
    if !is_whole || value["abridged"] == true {
        opening.push_str(wording::ABRIDGED);
    }
    let mut result =
        CallToolResult::success(vec![ContentBlock::text(opening), ContentBlock::text(text)]);
    result.structured_content = Some(value);
    result
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder().enable_tools().build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("pubverify", env!("CARGO_PKG_VERSION")))
            .with_instructions(wording::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            offered()
                .filter(|endpoint| self.0.caller().may(endpoint.action))
                .map(tool)
                .collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let endpoint = offered()
            .find(|endpoint| endpoint.operation.to_string() == request.name)
            .ok_or_else(|| {
                ErrorData::invalid_params("there is no such tool; list the tools", None)
            })?;
        let result = match endpoint
            .call(self.0.clone(), request.arguments.unwrap_or_default().into())
            .await
        {
            // Cutting a large result down takes a while, which no other request may wait for.
            Ok(value) => tokio::task::spawn_blocking(move || success(endpoint.operation, value))
                .await
                .map_err(|error| ErrorData::internal_error(error.to_string(), None))?,
            Err(error) => {
                let text = words::shortened(&wording::failure(&error), fitting::MOST_TEXT - 1);
                CallToolResult::error(vec![ContentBlock::text(text)])
            }
        };
        Ok(result.into())
    }
}

/// Serves until the client closes standard input.
pub(crate) async fn on_standard_io(service: Service) -> Result<()> {
    let session = Tools(service)
        .serve(rmcp::transport::stdio())
        .await
        .map_err(|cause| Error::new(message!("mcp-no-client", cause = cause.to_string())))?;
    session
        .waiting()
        .await
        .map_err(|cause| Error::new(message!("mcp-broke-off", cause = cause.to_string())))?;
    Ok(())
}
