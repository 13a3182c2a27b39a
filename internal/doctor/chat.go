package doctor

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/model"
)

const noChat = "chat is off"

// chat does not load the language model, which takes gigabytes that a running Sotto may be using.
func (e examination) chat(ctx context.Context, c config.Conversation) {
	check := model.Conversation.Job
	switch {
	case c.Off:
		e.found(check, OK, "off, as configured")
	case c.URL != "":
		if _, err := os.ReadFile(c.APIKeyFile); c.APIKeyFile != "" && err != nil {
			e.found(check, Broken, fmt.Sprint("conversation.api_key_file: ", err))
			return
		}
		e.want(check, "the server at conversation.url takes connections", noChat+" until the server at conversation.url runs", reach(ctx, c.URL))
	case c.File != "":
		e.program("llama-server", noChat)
		_, err := os.Stat(c.File)
		e.want(check, c.File, noChat+" until conversation.file names a GGUF file", err)
	default:
		e.program("llama-server", noChat)
		path, err := e.lib.Path(model.Conversation)
		e.want(check, path, noChat, err)
	}
}

func reach(ctx context.Context, url string) error {
	server, err := localnet.CheckURL(url)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	conn, err := localnet.Dialer().DialContext(ctx, "tcp", net.JoinHostPort(server.Hostname(), cmp.Or(server.Port(), server.Scheme)))
	if err != nil {
		return err
	}
	return conn.Close()
}
