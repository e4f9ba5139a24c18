//! A scheduled task of Windows, which starts when its user logs on.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{Launch, Manager, VARIABLES, system, xml};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

const TASK: &str = "pubverify";

pub(super) struct TaskScheduler;

/// A path holds no quotation mark. Backslashes before the closing one must be doubled.
fn quoted(word: &str) -> String {
    let trailing = &word[word.trim_end_matches('\\').len()..];
    format!("\"{word}{trailing}\"")
}

/// By default a task stops on battery and after 3 days. `conhost --headless` gives it no window that could be closed.
fn task(launch: &Launch, user: &str) -> String {
    let words = Vec::from_iter(launch.words.iter().map(|word| quoted(word)));
    let (arguments, user) = (xml(&words.join(" ")), xml(user));
    format!(
        r#"<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
<Triggers><LogonTrigger>
<Repetition><Interval>PT5M</Interval></Repetition><UserId>{user}</UserId>
</LogonTrigger></Triggers>
<Principals><Principal id="user"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal></Principals>
<Settings>
<MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
<DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
<StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
<ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
</Settings>
<Actions Context="user"><Exec>
<Command>conhost.exe</Command><Arguments>--headless {arguments}</Arguments>
</Exec></Actions>
</Task>
"#
    )
}

impl Manager for TaskScheduler {
    fn file(&self, home: &Path) -> PathBuf {
        home.join(r"AppData\Local\pubverify\task.xml")
    }

    fn install(&self, launch: &Launch, file: &Path) -> Result<Message> {
        let [domain, name] =
            ["USERDOMAIN", "USERNAME"].map(|name| std::env::var(name).unwrap_or_default());
        let text = format!("\u{feff}{}", task(launch, &format!("{domain}\\{name}")));
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        std::fs::create_dir_all(file.parent().unwrap_or(file))
            .and_then(|()| std::fs::write(file, bytes))
            .map_err(|error| Error::writing(file, error))?;
        _ = system("schtasks", ["/End", "/TN", TASK]);
        let create = ["/Create", "/F", "/TN", TASK, "/XML"].map(OsStr::new);
        system("schtasks", create.into_iter().chain([file.as_ref()]))?;
        system("schtasks", ["/Run", "/TN", TASK])?;

        // A task has the user's lasting variables, and can be given no others.
        let names = launch.variables.iter().map(|(name, _)| name);
        let names = Message::list(names.filter(|name| !VARIABLES.contains(&name.as_str())));
        Ok(match names {
            names if names.is_empty() => names,
            names => message!("daemon-set-variables", names),
        })
    }

    fn uninstall(&self, _: &Path) -> Result<()> {
        _ = system("schtasks", ["/End", "/TN", TASK]);
        system("schtasks", ["/Delete", "/F", "/TN", TASK]).map(drop)
    }

    /// `schtasks` words its answer in the system's language, and PowerShell does not.
    fn is_running(&self) -> bool {
        let question = format!("(Get-ScheduledTask -TaskName {TASK}).State");
        system("powershell", ["-NoProfile", "-Command", &question])
            .is_ok_and(|state| state.trim() == "Running")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_whole_and_no_secret_is_written() {
        let launch = Launch {
            words: [r"C:\我的 程序\pubverify.exe", "--db", r"D:\a & b\"]
                .map(String::from)
                .into(),
            variables: vec![("FEISHU_URL".into(), "s3cret".into())],
        };
        let task = task(&launch, r"PC\小明").replace("&quot;", "\"");
        assert!(
            task.contains(r#"--headless "C:\我的 程序\pubverify.exe" "--db" "D:\a &amp; b\\"<"#)
        );
        assert!(!task.contains("s3cret"));
    }
}
