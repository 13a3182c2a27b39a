package eye

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sotto/sotto/internal/localnet"
)

// inputArgs tells ffmpeg how to open a camera. A source may hold a password, so no error repeats it.
func inputArgs(ctx context.Context, goos, source string) ([]string, error) {
	if strings.Contains(source, "://") {
		address, err := privateStream(ctx, source)
		return []string{"-protocol_whitelist", "rtsp,rtsps,rtp,tcp,tls", "-rtsp_transport", "tcp",
			"-allowed_media_types", "video", "-fflags", "nobuffer", "-i", address}, err
	}
	if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
		path, err := filepath.Abs(source)
		return []string{"-protocol_whitelist", "file", "-re", "-i", "file:" + path}, err
	}
	if goos == "darwin" && source != "" && !strings.ContainsAny(source, ":@/") {
		return []string{"-f", "avfoundation", "-framerate", "30", "-i", source + ":none"}, nil
	}
	if source == "default" {
		source = "0"
	}
	if _, err := strconv.ParseUint(source, 10, 8); err == nil {
		source = "/dev/video" + source
	}
	if !strings.HasPrefix(source, "/dev/") {
		return nil, errors.New("the camera is not a device, an rtsp:// address or a video file that exists")
	}
	return []string{"-f", "v4l2", "-i", source}, nil
}

// privateStream checks that an address is in the house. It puts the checked IP
// address in place of a name, so that ffmpeg cannot be given another.
func privateStream(ctx context.Context, source string) (string, error) {
	stream, err := url.Parse(source)
	switch {
	case err != nil || stream.Hostname() == "":
		return "", errors.New("the camera's address is malformed: percent-encode any punctuation in its password")
	case stream.Scheme != "rtsp" && stream.Scheme != "rtsps":
		return "", errors.New("a network camera's address must start with rtsp:// or rtsps://")
	}
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", stream.Hostname())
	if err != nil {
		return "", errors.New("the camera's host name was not found")
	}
	var chosen netip.Addr
	for _, address := range addresses {
		address = address.Unmap()
		if localnet.Inside(address) && !chosen.Is4() {
			chosen = address
		}
	}
	if !chosen.IsValid() {
		return "", errors.New("a network camera must have a loopback or private address")
	}
	stream.Host = strings.TrimSuffix(net.JoinHostPort(chosen.String(), stream.Port()), ":")
	return stream.String(), nil
}
