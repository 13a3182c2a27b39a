package hosts

import (
	"strings"

	"github.com/sotto/sotto/internal/agents"
)

// A reader fills in a call from one tool's arguments. It leaves alone the call of a tool that it does not know.
type reader func(c *agents.Call, in *arguments)

func callsOf(host agents.Host, p payload, folder string) ([]agents.Call, error) {
	c := agents.Call{Folder: folder, Tool: p.Tool, Input: []byte(p.Input)}
	if server, tool, ok := mcpName(host, p); ok {
		c.Kind, c.Server, c.Tool = agents.MCP, server, tool
		return []agents.Call{c}, nil
	}
	in := argumentsOf(p.Input)
	if host == agents.Codex && p.Tool == "apply_patch" {
		return patchCalls(c, in.text("command")), in.err
	}
	map[agents.Host]reader{agents.ClaudeCode: claudeTool, agents.Codex: codexTool, agents.Gemini: geminiTool}[host](&c, in)
	return []agents.Call{c}, in.err
}

func mcpName(host agents.Host, p payload) (server, tool string, ok bool) {
	prefix, separator := "mcp__", "__"
	if host == agents.Gemini {
		if p.MCP.Server != "" && p.MCP.Tool != "" { // the joined name is ambiguous
			return p.MCP.Server, p.MCP.Tool, true
		}
		prefix, separator = "mcp_", "_"
	}
	name, isMCP := strings.CutPrefix(p.Tool, prefix)
	server, tool, ok = strings.Cut(name, separator)
	return server, tool, isMCP && ok
}

func asksItsUser(tool string) bool {
	return tool == "AskUserQuestion" || tool == "request_user_input" || tool == "ask_user"
}

func claudeTool(c *agents.Call, in *arguments) {
	switch c.Tool {
	case "Bash":
		c.Kind, c.Command = agents.Shell, in.text("command")
	case "Monitor":
		if !in.has("ws") {
			c.Kind, c.Command = agents.Shell, in.text("command")
		}
	case "Read":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "file_path")
	case "LSP":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "filePath")
	case "Glob", "LS":
		c.Kind, c.Paths = agents.Read, in.search(c.Folder, "path", "pattern")
	case "Grep":
		c.Kind, c.Paths = agents.Read, in.search(c.Folder, "path", "glob")
	case "Write", "Edit", "MultiEdit":
		c.Kind, c.Paths = agents.Write, in.path(c.Folder, "file_path")
	case "NotebookEdit":
		c.Kind, c.Paths = agents.Write, in.path(c.Folder, "notebook_path")
	case "WebFetch":
		c.Kind, c.URLs = agents.Fetch, []string{in.text("url")}
	case "WebSearch":
		c.Kind = agents.Fetch
	case "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		readResource(c, in)
	case "ExitWorktree":
		if in.text("action") == "keep" {
			c.Kind = agents.Internal
		}
	case "Agent", "Task", "Workflow", "SendMessage", "Skill", "ToolSearch", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode",
		"TodoWrite", "TaskCreate", "TaskGet", "TaskUpdate", "TaskList", "TaskOutput", "TaskStop", "BashOutput", "KillShell",
		"ListMcpResourcesTool", "RefreshMcpTools", "EnterWorktree", "CronList", "CronDelete", "ScheduleWakeup",
		"ReadNotifications", "PushNotification", "ReportFindings", "ProposeGoal", "ProposeSkills", "StructuredOutput":
		c.Kind = agents.Internal
	}
}

func codexTool(c *agents.Call, in *arguments) {
	switch c.Tool {
	case "Bash", "shell", "shell_command", "local_shell":
		c.Kind, c.Command, c.Folder = agents.Shell, in.command("command"), in.folder(c.Folder, "workdir")
	case "exec_command":
		c.Kind, c.Command, c.Folder = agents.Shell, in.command("cmd"), in.folder(c.Folder, "workdir")
	case "write_stdin": // with no keys it only waits for output; what keys would do cannot be told
		if in.optional("chars") == "" {
			c.Kind = agents.Internal
		}
	case "view_image":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "path")
	case "read_file":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "file_path")
	case "list_dir":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "dir_path")
	case "grep_files":
		c.Kind, c.Paths = agents.Read, in.search(c.Folder, "path", "include")
	case "web_search":
		c.Kind = agents.Fetch
	case "read_mcp_resource":
		readResource(c, in)
	case "update_plan", "request_user_input", "tool_search", "list_mcp_resources", "list_mcp_resource_templates",
		"spawn_agent", "send_input", "send_message", "followup_task", "resume_agent", "wait_agent", "list_agents", "close_agent",
		"get_goal", "create_goal", "update_goal":
		c.Kind = agents.Internal
	}
}

func geminiTool(c *agents.Call, in *arguments) {
	switch c.Tool {
	case "run_shell_command":
		c.Kind, c.Command, c.Folder = agents.Shell, in.text("command"), in.folder(c.Folder, "dir_path")
	case "read_file":
		c.Kind, c.Paths = agents.Read, in.path(c.Folder, "file_path")
	case "read_many_files":
		c.Kind = agents.Read
		for _, pattern := range in.list("include") {
			c.Paths = append(c.Paths, resolve(c.Folder, pattern))
		}
	case "list_directory", "glob":
		c.Kind, c.Paths = agents.Read, in.search(c.Folder, "dir_path", "pattern")
	case "grep_search", "search_file_content":
		c.Kind, c.Paths = agents.Read, in.search(c.Folder, "dir_path", "include_pattern")
	case "write_file", "replace":
		c.Kind, c.Paths = agents.Write, in.path(c.Folder, "file_path")
	case "web_fetch":
		c.Kind = agents.Fetch
		for word := range strings.FieldsSeq(in.optional("url") + " " + in.optional("prompt")) {
			if strings.Contains(word, "://") {
				c.URLs = append(c.URLs, word)
			}
		}
	case "google_web_search":
		c.Kind = agents.Fetch
	case "read_mcp_resource":
		readResource(c, in)
	case "ask_user", "write_todos", "activate_skill", "get_internal_docs", "enter_plan_mode", "exit_plan_mode", "invoke_agent",
		"complete_task", "update_topic", "list_mcp_resources", "list_background_processes", "read_background_output",
		"tracker_create_task", "tracker_update_task", "tracker_get_task", "tracker_list_tasks", "tracker_add_dependency",
		"tracker_visualize":
		c.Kind = agents.Internal
	}
}

func readResource(c *agents.Call, in *arguments) {
	c.Kind, c.Server, c.Tool = agents.MCP, in.optional("server"), "read_resource"
}
