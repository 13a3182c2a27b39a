// Package faults has only tests. They run the real daemon in a process of its own, break what it depends on, and check
// three promises: no action runs twice or without its ledger entry, nothing acknowledged is lost, and an action whose
// outcome is unknown is reported and not tried again.
package faults
