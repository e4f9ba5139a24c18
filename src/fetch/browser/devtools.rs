//! Commands and events on the browser's one socket.

use std::{collections::HashMap, time::Duration};

use futures_util::{SinkExt, StreamExt};
use pubverify_probes::Obstacle;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

/// The browser answers at once for itself, however busy a page is.
const ANSWER_WITHIN: Duration = Duration::from_secs(20);
/// The largest page, were every character of it escaped.
const LARGEST_MESSAGE: usize = 7 * crate::fetch::http::LARGEST_BODY;

enum Order {
    Call(Value, oneshot::Sender<Value>),
    Listen(String, mpsc::UnboundedSender<Value>),
    Close,
}

#[derive(Clone)]
pub(super) struct DevTools(mpsc::UnboundedSender<Order>);

pub(super) fn gone() -> Obstacle {
    Obstacle::new("the browser crashed or hung; the next look starts a new one")
}

impl DevTools {
    pub async fn connect(address: &str) -> Result<Self, Obstacle> {
        let limits = WebSocketConfig::default()
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE));
        let connected = tokio::time::timeout(
            ANSWER_WITHIN,
            tokio_tungstenite::connect_async_with_config(address, Some(limits), true),
        )
        .await;
        let (mut socket, _) = connected.ok().and_then(Result::ok).ok_or_else(gone)?;
        let (sender, mut orders) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let (mut waiting, mut listeners) = (
                HashMap::<u64, oneshot::Sender<Value>>::new(),
                HashMap::<String, mpsc::UnboundedSender<Value>>::new(),
            );
            for id in 1u64.. {
                tokio::select! {
                    order = orders.recv() => match order {
                        Some(Order::Call(mut call, answer)) => {
                            call["id"] = id.into();
                            waiting.insert(id, answer);
                            let sent = tokio::time::timeout(ANSWER_WITHIN, socket.send(Message::text(call.to_string()))).await;
                            let Ok(Ok(())) = sent else { break };
                        }
                        Some(Order::Listen(session, listener)) => {
                            waiting.retain(|_, answer| !answer.is_closed());
                            listeners.retain(|_, listener| !listener.is_closed());
                            listeners.insert(session, listener);
                        }
                        Some(Order::Close) | None => break,
                    },
                    message = socket.next() => {
                        let Some(Ok(message)) = message else { break };
                        let message: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
                        if let Some(answer) = message["id"].as_u64().and_then(|id| waiting.remove(&id)) {
                            drop(answer.send(message));
                        } else if let Some(listener) = message["sessionId"].as_str().and_then(|session| listeners.get(session)) {
                            drop(listener.send(message));
                        }
                    }
                }
            }
        });
        Ok(Self(sender))
    }

    /// A command for a page's `session` may wait as long as that page likes. One for the browser itself
    /// that goes unanswered ends the connection.
    pub async fn call(
        &self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value, Obstacle> {
        let (mut call, (answer, answered)) = (
            json!({"method": method, "params": params}),
            oneshot::channel(),
        );
        session
            .into_iter()
            .for_each(|session| call["sessionId"] = session.into());
        drop(self.0.send(Order::Call(call, answer)));
        let answer = match session {
            Some(_) => answered.await.ok(),
            None => tokio::time::timeout(ANSWER_WITHIN, answered)
                .await
                .inspect_err(|_| drop(self.0.send(Order::Close)))
                .ok()
                .and_then(Result::ok),
        };
        let mut answer = answer.ok_or_else(gone)?;
        match answer["error"]["message"].as_str() {
            Some(cause) => Err(Obstacle::new(format!("the browser failed: {cause}"))),
            None => Ok(answer["result"].take()),
        }
    }

    pub fn events(&self, session: &str) -> mpsc::UnboundedReceiver<Value> {
        let (sender, events) = mpsc::unbounded_channel();
        drop(self.0.send(Order::Listen(session.into(), sender)));
        events
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    pub async fn closed(&self) {
        self.0.closed().await;
    }
}
