//! A user unit of systemd.

use std::path::{Path, PathBuf};

use super::{Launch, Manager, system, write_privately};
use crate::domain::{
    error::Result,
    message::{Message, message},
};

const UNIT: &str = "pubverify.service";

pub(super) struct Systemd;

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('%', "%%"))
}

fn unit(launch: &Launch) -> String {
    // A command line expands variables, and an `Environment` line does not.
    let words = launch
        .words
        .iter()
        .map(|word| quoted(word).replace('$', "$$"));
    let command = Vec::from_iter(words).join(" ");
    let variable = |(name, value): &(String, String)| {
        format!("Environment={}\n", quoted(&format!("{name}={value}")))
    };
    let variables: String = launch.variables.iter().map(variable).collect();
    format!(
        "[Unit]\n\
         Description=pubverify: watch published posts\n\n\
         [Service]\n\
         ExecStart={command}\n\
         {variables}\
         Restart=on-failure\n\
         RestartSec=30\n\n\
         [Install]\n\
         WantedBy=default.target\n"
    )
}

impl Manager for Systemd {
    fn file(&self, home: &Path) -> PathBuf {
        let named = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from);
        let folder = named.filter(|folder| folder.is_absolute());
        let folder = folder.unwrap_or_else(|| home.join(".config"));
        folder.join("systemd/user").join(UNIT)
    }

    fn install(&self, launch: &Launch, file: &Path) -> Result<Message> {
        write_privately(file, unit(launch))?;
        system("systemctl", ["--user", "daemon-reload"])?;
        system("systemctl", ["--user", "enable", UNIT])?;
        system("systemctl", ["--user", "restart", UNIT])?;
        let lingers = system("loginctl", ["enable-linger"]);
        Ok(lingers.map_or_else(|_| message!("daemon-no-linger"), |_| Message::default()))
    }

    fn uninstall(&self, _: &Path) -> Result<()> {
        system("systemctl", ["--user", "disable", "--now", UNIT]).map(drop)
    }

    fn is_running(&self) -> bool {
        system("systemctl", ["--user", "is-active", UNIT]).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::{super::odd_launch, *};

    #[test]
    fn paths_and_secrets_stay_text() {
        let unit = unit(&odd_launch());
        assert!(
            unit.contains(
                r#"ExecStart="/我的 程序/pubverify" "--db" "/a \"b\" <c> 100%% $$HOME\\""#
            )
        );
        assert!(unit.contains(r#"Environment="FEISHU_URL=https://a.example/?b=%%20&c=$d""#));
    }
}
