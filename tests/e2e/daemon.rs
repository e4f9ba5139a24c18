//! `pubverify service`, against a `systemctl` that only notes what it is asked.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;

use crate::world::{Ran, World, finish};

const UNIT: &str = ".config/systemd/user/pubverify.service";

fn service(world: &World, verb: &str, bot: &str) -> Ran {
    let mut command = world.command(&["--db", "我的 store.db", "service", verb]);
    finish(command.env("PATH", world.path("")).env("BOT", bot))
}

#[test]
fn the_service_is_installed_with_this_program_store_and_configuration_and_removed_again() {
    let world = World::new();
    world.configure("[[channel]]\nname = 'c'\nkind = 'feishu'\nurl_env = 'BOT'");
    world.write("systemctl", "#!/bin/sh\necho \"$@\" >>\"$HOME/asked\"\n");
    let program = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(world.path("systemctl"), program).unwrap();
    let bot = "https://bot.example/s3cret";

    assert_eq!(service(&world, "status", bot).code, 1);
    service(&world, "install", "").assert_refused(&["BOT"]);
    assert!(!world.path(UNIT).exists());

    let installed = service(&world, "install", bot);
    assert!(
        installed.out.contains("/sign-in?token="),
        "{}",
        installed.err
    );
    let unit = world.read(UNIT);
    let command = unit
        .lines()
        .find(|line| line.starts_with("ExecStart"))
        .unwrap();
    for path in [
        world.binary.canonicalize().unwrap(),
        world.path("config.toml"),
        world.path("我的 store.db"),
    ] {
        assert!(
            command.contains(&format!("\"{}\"", path.display())),
            "{command}"
        );
    }
    assert!(unit.contains(bot) && !command.contains(bot));
    assert_eq!(
        world.path(UNIT).metadata().unwrap().permissions().mode() & 0o077,
        0
    );
    assert!(
        world
            .read("asked")
            .contains("--user enable pubverify.service")
    );
    assert_eq!(service(&world, "status", bot).code, 0);

    assert_eq!(service(&world, "uninstall", bot).code, 0);
    assert!(world.read("asked").contains("disable --now") && !world.path(UNIT).exists());
}

#[test]
fn a_service_that_could_not_start_is_refused_and_leaves_no_file() {
    let world = World::new();
    service(&world, "install", "").assert_refused(&["systemctl"]);
    assert!(!world.path(UNIT).exists());

    let mut command = world.command(&["service", "install", "--listen", "8787"]);
    finish(command.env("PATH", world.path(""))).assert_refused(&["8787"]);
    assert!(!world.path(UNIT).exists());
}
