// Package model knows which model files Sotto uses, where they are on this
// machine, and how to download them. Every download is pinned by checksum.
package model

import (
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
)

// A File is one entry of the catalogue.
type File struct {
	Job      string // what it is for, as `sotto models fetch` names it
	Name     string // its name in the cache and in the SOTTO_MODELS folder
	SHA256   string
	Licence  string
	Optional bool // Sotto can hear and speak without it

	hub   hubFile
	wheel wheelFile
	mark  string // text that tells it from another file with the same name on the hub
}

type hubFile struct{ repo, revision, path string }

type wheelFile struct{ requirement, platform, path string }

// The files of each job. Voices come from Voice.
var (
	Runtime = runtimeFor(runtime.GOOS, runtime.GOARCH)

	SpeechDetection = File{
		Job: "speech-detection", Name: "silero_vad.onnx", Licence: "MIT",
		SHA256: "1a153a22f4509e292a94e67d6f9b85e8deb25b4988682b7e174c65279d8788e3",
		wheel:  wheelFile{requirement: "silero-vad==6.2.1", path: "silero_vad/data/silero_vad.onnx"},
	}
	EndOfTurn = File{
		Job: "end-of-turn", Name: "smart-turn-v3.2-cpu.onnx", Licence: "BSD-2-Clause", Optional: true,
		SHA256: "2bb026316b14a660486a75b1733cd3fbab8c2fd0314dc9af7be49f8cca967e4f",
		wheel:  wheelFile{requirement: "pipecat-ai==1.19.0", path: "pipecat/audio/turn/smart_turn/data/smart-turn-v3.2-cpu.onnx"},
	}
	RecognitionEncoder = File{
		Job: "recognition", Name: "encoder_model_quantized.onnx", Licence: "MIT",
		SHA256: "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
		hub:    moonshine("onnx/encoder_model_quantized.onnx"),
	}
	RecognitionDecoder = File{
		Job: "recognition", Name: "decoder_model_merged_quantized.onnx", Licence: "MIT",
		SHA256: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
		hub:    moonshine("onnx/decoder_model_merged_quantized.onnx"),
	}
	RecognitionTokens = File{
		Job: "recognition", Name: "moonshine-tokenizer.json", Licence: "MIT",
		SHA256: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
		hub:    moonshine("tokenizer.json"), mark: `"BPE"`,
	}
	VoiceStamp = File{
		Job: "voice-stamp", Name: "3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx", Licence: "Apache-2.0", Optional: true,
		SHA256: "aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2",
		hub: hubFile{"csukuangfj/speaker-embedding-models", "0743f301363dec56491a490f6d6cbc9d67f9a3bf",
			"3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx"},
	}
	FaceDetection = File{
		Job: "faces", Name: "face_detection_yunet_2023mar.onnx", Licence: "MIT", Optional: true,
		SHA256: "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
		hub:    hubFile{"opencv/face_detection_yunet", "main", "face_detection_yunet_2023mar.onnx"},
	}
	FaceRecognition = File{
		Job: "faces", Name: "face_recognition_sface_2021dec.onnx", Licence: "Apache-2.0", Optional: true,
		SHA256: "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
		hub:    hubFile{"opencv/face_recognition_sface", "main", "face_recognition_sface_2021dec.onnx"},
	}
	SentenceMeaning = File{
		Job: "meaning", Name: "minilm-model_quantized.onnx", Licence: "Apache-2.0", Optional: true,
		SHA256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
		hub:    miniLM("onnx/model_quantized.onnx"),
	}
	SentenceTokens = File{
		Job: "meaning", Name: "minilm-tokenizer.json", Licence: "Apache-2.0", Optional: true,
		SHA256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
		hub:    miniLM("tokenizer.json"), mark: `"WordPiece"`,
	}
	Conversation = File{
		Job: "conversation", Name: "Qwen3.5-4B-Q4_K_M.gguf", Licence: "Apache-2.0", Optional: true,
		SHA256: "00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4",
		hub:    hubFile{"unsloth/Qwen3.5-4B-GGUF", "e87f176479d0855a907a41277aca2f8ee7a09523", "Qwen3.5-4B-Q4_K_M.gguf"},
	}
)

func moonshine(path string) hubFile {
	return hubFile{"onnx-community/moonshine-base-ONNX", "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad", path}
}

func miniLM(path string) hubFile {
	return hubFile{"Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", path}
}

// runtimeFor returns ONNX Runtime's library. It has no download where Microsoft builds no wheel.
func runtimeFor(goos, goarch string) File {
	const version = "1.32.0"
	f := File{Job: "runtime", Name: "libonnxruntime.so", Licence: "MIT"}
	inWheel := f.Name + "." + version
	if goos == "darwin" {
		f.Name, inWheel = "libonnxruntime.dylib", "libonnxruntime."+version+".dylib"
	}
	build, ok := map[string]struct{ platform, sha256 string }{
		"linux/amd64":  {"manylinux_2_28_x86_64", "6c1585d1bbf45b0712ea4a21b705c5fcb4ba04ff2e30f1fbf81a49faf658638f"},
		"linux/arm64":  {"manylinux_2_28_aarch64", "49852228a93995158b2a813d4df487d47a1b76b0eaa894507ef49e91b6d7954a"},
		"darwin/arm64": {"macosx_14_0_arm64", "fa585fabbea65b823b9a8f7e27d46aee3989d1be7e36b528203d3a1fd613aae7"},
	}[goos+"/"+goarch]
	if ok {
		f.SHA256 = build.sha256
		f.wheel = wheelFile{"onnxruntime==" + version, build.platform, "onnxruntime/capi/" + inWheel}
	}
	return f
}

// DefaultVoice is the voice that Sotto speaks with unless told otherwise.
const DefaultVoice = "en_US-ljspeech-medium"

var voices = map[string]struct{ folder, weights, config string }{
	DefaultVoice: {"en/en_US/ljspeech/medium",
		"6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
		"141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"},
	"en_US-john-medium": {"en/en_US/john/medium",
		"789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
		"af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"},
	"en_GB-cori-high": {"en/en_GB/cori/high",
		"470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
		"9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"},
}

// Voices lists the voices that can be downloaded.
func Voices() []string { return slices.Sorted(maps.Keys(voices)) }

// Voice returns the two files of a Piper voice: one of Voices, or any in the SOTTO_MODELS folder.
func Voice(name string) (weights, config File, err error) {
	pin, pinned := voices[name]
	file := func(name, sha256 string) File {
		f := File{Job: "speech", Name: name, SHA256: sha256, Licence: "see the voice's model card"}
		if pinned {
			f.hub = hubFile{"rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413", path.Join(pin.folder, name)}
		}
		return f
	}
	weights, config = file(name+".onnx", pin.weights), file(name+".onnx.json", pin.config)
	weights.Optional, config.Optional = name != DefaultVoice, name != DefaultVoice
	if !pinned && (path.Base(name) != name || Open().ownCopy(weights) == "") {
		return File{}, File{}, fmt.Errorf("unknown voice %q: use %s, or a Piper voice in the SOTTO_MODELS folder",
			name, strings.Join(Voices(), ", "))
	}
	return weights, config, nil
}

// Catalogue lists every file that Sotto can download.
func Catalogue() []File {
	files := []File{Runtime, SpeechDetection, EndOfTurn, RecognitionEncoder, RecognitionDecoder, RecognitionTokens}
	for _, name := range Voices() {
		weights, config, _ := Voice(name)
		files = append(files, weights, config)
	}
	return append(files, VoiceStamp, FaceDetection, FaceRecognition, SentenceMeaning, SentenceTokens, Conversation)
}

// Jobs returns the catalogue's files for the named jobs.
func Jobs(names ...string) ([]File, error) {
	var files []File
	var known []string
	for _, f := range Catalogue() {
		known = append(known, f.Job)
		if slices.Contains(names, f.Job) {
			files = append(files, f)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown job %q: use %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return files, nil
}

// Origin says where the file is published, for someone who fetches it by hand.
func (f File) Origin() string {
	switch {
	case f.hub != hubFile{}:
		return f.hub.url(publicHub)
	case f.wheel != wheelFile{}:
		return "the Python wheel " + f.wheel.requirement
	default:
		return ""
	}
}
