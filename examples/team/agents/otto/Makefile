backup-check:
	sh bin/check-backup.sh

ping-printer:
	ping -c 1 labels.example.com
