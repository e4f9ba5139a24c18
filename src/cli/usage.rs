//! Parses the command line. clap speaks only English, so its usual complaints are put again in Chinese.

use std::error::Error as _;

use clap::{
    FromArgMatches, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};

use super::{args::Args, help};
use crate::domain::{
    error::{Error, Result},
    message::{Language, Message, message},
};

/// Ends the process for `--help`, `--version`, and what is left to clap to say.
pub(super) fn parse(language: Language) -> Result<Args> {
    // Only a line that does not parse needs the help, which takes longer to put together than many a command to run.
    if let Ok(args) = Args::try_parse() {
        return Ok(args);
    }
    let matches = help::command(language).try_get_matches();
    let parsed = matches.and_then(|matches| Args::from_arg_matches(&matches));
    parsed.map_err(|error| match complaint(&error) {
        Some(complaint) if language != Language::English => {
            Error::new(Message::lines([complaint, advice(&error)]))
        }
        _ => error.exit(),
    })
}

fn detail(error: &clap::Error, kind: ContextKind) -> Message {
    match error.get(kind) {
        Some(ContextValue::String(text)) => text.into(),
        Some(ContextValue::Strings(texts)) => Message::list(texts),
        _ => Message::default(),
    }
}

fn complaint(error: &clap::Error) -> Option<Message> {
    let argument = detail(error, ContextKind::InvalidArg);
    let given = detail(error, ContextKind::InvalidValue);
    let other = detail(error, ContextKind::PriorArg);
    Some(match error.kind() {
        ErrorKind::UnknownArgument => message!("usage-unknown-argument", given = argument),
        ErrorKind::InvalidSubcommand => {
            let given = detail(error, ContextKind::InvalidSubcommand);
            message!("usage-unknown-command", given)
        }
        ErrorKind::MissingRequiredArgument => message!("usage-missing", argument),
        ErrorKind::InvalidValue if given.is_empty() => message!("usage-no-value", argument),
        ErrorKind::InvalidValue => {
            let choices = detail(error, ContextKind::ValidValue);
            message!("usage-wrong-choice", argument, given, choices)
        }
        ErrorKind::ValueValidation => match error.source()?.downcast_ref::<Error>() {
            Some(own) => own.clone().at(argument).message().clone(),
            None => message!("usage-wrong-value", argument, given),
        },
        ErrorKind::ArgumentConflict if other == argument => message!("usage-twice", argument),
        ErrorKind::ArgumentConflict => message!("usage-conflict", argument, other),
        _ => return None,
    })
}

fn advice(error: &clap::Error) -> Message {
    let kinds = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg];
    let similar = Message::list(kinds.map(|kind| detail(error, kind)));
    if similar.is_empty() {
        message!("usage-see-help")
    } else {
        message!("usage-suggestion", similar)
    }
}
