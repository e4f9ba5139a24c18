//! A launch agent of macOS, which runs while its user is logged in.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{Launch, Manager, system, write_privately, xml};
use crate::domain::{error::Result, message::Message};

const LABEL: &str = "pubverify";

pub(super) struct Launchd;

fn property_list(launch: &Launch, log: &Path) -> String {
    let string = |text: &String| format!("<string>{}</string>", xml(text));
    let words: String = launch.words.iter().map(string).collect();
    let variable =
        |(name, value): &(String, String)| format!("<key>{}</key>{}", xml(name), string(value));
    let variables: String = launch.variables.iter().map(variable).collect();
    let log = string(&log.display().to_string());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>{LABEL}</string>
<key>ProgramArguments</key><array>{words}</array>
<key>EnvironmentVariables</key><dict>{variables}</dict>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><true/>
<key>ThrottleInterval</key><integer>30</integer>
<key>StandardErrorPath</key>{log}
</dict></plist>
"#
    )
}

impl Manager for Launchd {
    fn file(&self, home: &Path) -> PathBuf {
        home.join(format!("Library/LaunchAgents/{LABEL}.plist"))
    }

    fn install(&self, launch: &Launch, file: &Path) -> Result<Message> {
        self.uninstall(file)?;
        let library = file.ancestors().nth(2).unwrap_or(file);
        write_privately(
            file,
            property_list(launch, &library.join("Logs/pubverify.log")),
        )?;
        system(
            "launchctl",
            [OsStr::new("load"), "-w".as_ref(), file.as_ref()],
        )?;
        Ok(Message::default())
    }

    fn uninstall(&self, file: &Path) -> Result<()> {
        // It fails for one that is not loaded, which is as good.
        _ = system("launchctl", [OsStr::new("unload"), file.as_ref()]);
        Ok(())
    }

    fn is_running(&self) -> bool {
        system("launchctl", ["list", LABEL]).is_ok_and(|listed| listed.contains("\"PID\""))
    }
}

#[cfg(test)]
mod tests {
    use super::{super::odd_launch, *};

    #[test]
    fn paths_and_secrets_stay_text() {
        let list = property_list(&odd_launch(), Path::new("/log"));
        assert!(list.contains(r"<string>/a &quot;b&quot; &lt;c&gt; 100% $HOME\</string>"));
        assert!(
            list.contains(
                "<key>FEISHU_URL</key><string>https://a.example/?b=%20&amp;c=$d</string>"
            )
        );
    }
}
