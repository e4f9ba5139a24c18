//! Runs an account's `collect`: with no shell, within limits of time and output, and without pubverify's secrets.

use std::{
    io,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{Child, Command},
    time::timeout,
};

use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::{Message, message},
        phrase, words,
    },
};

const LARGEST_OUTPUT_MIB: u64 = 16;
/// A helper that it leaves running may hold its pipes open for good, so they are read only this long after its end.
const DRAIN_WITHIN: Duration = Duration::from_secs(2);

/// Unless it has ended by itself, it is killed when this is dropped, with all that it started.
struct RunningProgram(Child);

impl Drop for RunningProgram {
    fn drop(&mut self) {
        let Some(id) = self.0.id() else {
            return;
        };
        // With no unsafe code, the system's own tools are the way to end a tree of processes.
        let mut kill =
            std::process::Command::new(if cfg!(windows) { "taskkill" } else { "/bin/sh" });
        if cfg!(windows) {
            kill.args(["/T", "/F", "/PID", &id.to_string()]);
        } else {
            kill.args(["-c", &format!("kill -KILL -{id}")]);
        }
        _ = kill.output();
    }
}

/// What it prints, if it ends well.
pub(crate) async fn run(command: &[String], limit: Duration, config: &Config) -> Result<Vec<u8>> {
    let Some((program, arguments)) = command.split_first() else {
        return Err(Error::new(message!("collect-no-program")));
    };
    let failed = |cause: Message| Error::new(cause).at(program);
    let mut running = start(program, arguments, config).map_err(|error| failed(broken(error)))?;
    let (mut output, mut complaints) = (Vec::new(), Vec::new());
    let ended = timeout(limit, finish(&mut running.0, &mut output, &mut complaints)).await;
    let limit = phrase::span(limit.try_into().unwrap_or_default());
    let status = ended
        .unwrap_or_else(|_| Err(message!("collect-too-slow", limit)))
        .map_err(failed)?;
    if status.success() {
        return Ok(output);
    }
    let complaints = String::from_utf8_lossy(&complaints);
    let last = complaints.lines().rfind(|line| !line.trim().is_empty());
    let said = last.map(|line| Message::from(words::shortened(line.trim(), 200)));
    let exit = message!("collect-failed", status = status.to_string());
    Err(failed(Message::clauses([exit].into_iter().chain(said))))
}

fn broken(error: io::Error) -> Message {
    message!("collect-cannot-run", cause = error.to_string())
}

fn start(program: &str, arguments: &[String], config: &Config) -> io::Result<RunningProgram> {
    // On Windows, a program from npm is a `.cmd` file, which only this finds.
    let path = which::which(program).unwrap_or_else(|_| program.into());
    let mut command = Command::new(path);
    command.args(arguments).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    for (name, _) in std::env::vars_os() {
        if config.is_secret_variable(&name.to_string_lossy()) {
            command.env_remove(name);
        }
    }
    #[cfg(unix)]
    command.process_group(0);
    command.kill_on_drop(true).spawn().map(RunningProgram)
}

async fn finish(
    child: &mut Child,
    output: &mut Vec<u8>,
    complaints: &mut Vec<u8>,
) -> std::result::Result<ExitStatus, Message> {
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let reading = async { tokio::try_join!(read(stdout, output), read(stderr, complaints)) };
    tokio::pin!(reading);
    let status = tokio::select! {
        read = &mut reading => {
            read?;
            child.wait().await
        }
        status = child.wait() => {
            timeout(DRAIN_WITHIN, reading).await.ok().transpose()?;
            status
        }
    };
    status.map_err(broken)
}

async fn read(
    pipe: Option<impl AsyncRead + Unpin>,
    into: &mut Vec<u8>,
) -> std::result::Result<(), Message> {
    let Some(pipe) = pipe else {
        return Ok(());
    };
    let mut limited = pipe.take((LARGEST_OUTPUT_MIB << 20) + 1);
    limited.read_to_end(into).await.map_err(broken)?;
    match limited.limit() {
        0 => Err(message!("collect-too-much", most = LARGEST_OUTPUT_MIB)),
        _ => Ok(()),
    }
}
