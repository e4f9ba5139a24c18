"""Debian's WordPress, on MariaDB and PHP's built-in server."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from servers import Api, run, server

HOST, PORT, DATABASE_PORT = "127.0.0.2", 8080, 3306
SITE = f"http://{HOST}:{PORT}"

# A local site takes an application password without HTTPS.
CONFIG = f"""<?php
define('DB_NAME', 'blog');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', '{HOST}:{DATABASE_PORT}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{SITE}');
define('WP_SITEURL', '{SITE}');
define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""

INSTALL = """
define('WP_INSTALLING', true);
function wp_new_blog_notification() {}
require $argv[1] . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
$user = wp_install('Night Rail', 'editor', 'editor@example.com', true)['user_id'];
update_option('permalink_structure', '/%postname%/');
delete_option('rewrite_rules');
echo WP_Application_Passwords::create_new_application_password($user, ['name' => 'story'])[0];
"""


@contextmanager
def running(folder: Path) -> Iterator[Api]:
    """A new site at `SITE`, and its REST API."""
    site, data, schema = folder / "site", folder / "data", folder / "schema.sql"
    shutil.copytree("/usr/share/wordpress", site, ignore=shutil.ignore_patterns(".htaccess", "wp-config.php"))
    (site / "wp-config.php").write_text(CONFIG)
    data.mkdir()
    schema.write_text("CREATE DATABASE blog;\n")
    database = [
        *("mariadbd", "--no-defaults", "--skip-grant-tables", f"--datadir={data}", f"--init-file={schema}"),
        *(f"--socket={folder / 'socket'}", f"--bind-address={HOST}", f"--port={DATABASE_PORT}"),
    ]
    with server(database, (HOST, DATABASE_PORT), folder / "database.log"):
        password = run(["php", "-r", INSTALL, site]).split()[-1]
        with server(["php", "-S", f"{HOST}:{PORT}", "-t", site], (HOST, PORT), folder / "php.log"):
            yield Api(f"{SITE}/index.php?rest_route=/wp/v2", "editor", password)
