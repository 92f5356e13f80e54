#!/bin/sh
# Fails unless the newest database backup is under a day old.
find /var/backups/shop -name "*.dump" -mtime -1 | grep -q .
