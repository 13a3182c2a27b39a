package conversation

import "strings"

// JoinOrigins makes one result's Origin out of several, which a conversation takes apart again.
func JoinOrigins(origins []string) string { return strings.Join(origins, originJoint) }
