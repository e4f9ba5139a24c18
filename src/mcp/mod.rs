//! The operations as MCP tools.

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
        error::{Error, Result},
        message::message,
        review::roles::Action,
    },
    service::{
        Service,
        operations::{OPERATIONS, Operation},
    },
};

pub(crate) struct Tools(pub Service);

/// No model may say that a message was delivered.
fn offered() -> impl Iterator<Item = &'static Operation> {
    OPERATIONS
        .iter()
        .filter(|operation| operation.action != Action::RecordDelivery)
}

fn tool(operation: &Operation) -> Tool {
    let schema = |schema: &Value| Arc::new(schema.as_object().cloned().unwrap_or_default());
    let hints = ToolAnnotations::new()
        .read_only(operation.is_read_only())
        .destructive(operation.action == Action::OverruleTask)
        .idempotent(operation.name != "start_job")
        .open_world(operation.reaches_sites());
    Tool::new(operation.name, operation.summary, schema(&operation.input))
        .with_raw_output_schema(schema(&operation.output))
        .with_annotations(hints)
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
                .filter(|operation| self.0.caller().may(operation.action))
                .map(tool)
                .collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let operation = offered()
            .find(|operation| operation.name == request.name)
            .ok_or_else(|| {
                ErrorData::invalid_params("there is no such tool; list the tools", None)
            })?;
        let result = match operation
            .call(self.0.clone(), request.arguments.unwrap_or_default().into())
            .await
        {
            Ok(value) => {
                // Indented like this, OpenClaw knows the text for a copy, and shows the model only one.
                let mut result = CallToolResult::success(vec![
                    ContentBlock::text(wording::opening(operation, &value)),
                    ContentBlock::text(format!("{value:#}")),
                ]);
                result.structured_content = Some(value);
                result
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(wording::failure(&error))]),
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
