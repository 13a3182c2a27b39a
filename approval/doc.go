// Package approval decides how much proof an action needs, collects that proof,
// and issues a permit for exactly that action, good for one use.
//
// A [Policy] rates an [Action] with a [Tier]. [Guard.Start] opens a [Request] and gives the
// read-back to speak. [Guard.Answer] takes a spoken answer and [Guard.Tap] a signature from the
// phone. Whoever runs the action first spends the permit with [Guard.Verify].
//
// The package does no I/O and reads no clock: time is passed in, and all state lives in a [Store].
package approval
