package openai

import (
	"regexp"
	"strings"
	"sync"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"github.com/draftproof/draftproof/internal/llm"
)

// reasoningModels matches the families that reason. The others refuse a request that mentions it.
var reasoningModels = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)(o\d|gpt-[5-9]|codex-)`) })

func params(model string, request llm.Request, summaries bool) responses.ResponseNewParams {
	p := responses.ResponseNewParams{Model: model, Store: param.NewOpt(false)}
	if request.System != "" {
		p.Instructions = param.NewOpt(request.System)
	}
	if request.CacheKey != "" {
		p.PromptCacheKey = param.NewOpt(request.CacheKey)
	}
	if reasoningModels().MatchString(model) && !strings.Contains(model, "-chat") {
		// These could write four times as much. The other models stop by then unasked.
		p.MaxOutputTokens = param.NewOpt[int64](llm.UsualMaxOutput)
		p.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
		if summaries {
			p.Reasoning.Summary = shared.ReasoningSummaryAuto
		}
		// Several models don't reason unless asked; the pro ones always do, and some refuse this effort.
		if !strings.Contains(model, "-pro") {
			p.Reasoning.Effort = shared.ReasoningEffortMedium
		}
	}
	for _, tool := range request.Tools {
		// Strict, the default, would make every optional argument required.
		function := &responses.FunctionToolParam{Name: tool.Name, Description: param.NewOpt(tool.Description), Strict: param.NewOpt(false)}
		function.SetExtraFields(map[string]any{"parameters": tool.Schema})
		p.Tools = append(p.Tools, responses.ToolUnionParam{OfFunction: function})
	}
	for _, m := range request.Messages {
		p.Input.OfInputItemList = append(p.Input.OfInputItemList, items(m)...)
	}
	return p
}

func items(m llm.Message) []responses.ResponseInputItemUnionParam {
	var out []responses.ResponseInputItemUnionParam
	if m.Raw != nil {
		for _, item := range m.Items() {
			out = append(out, param.Override[responses.ResponseInputItemUnionParam](item))
		}
		return out
	}
	for _, result := range m.Results {
		output := &responses.ResponseInputItemFunctionCallOutputParam{CallID: param.NewOpt(result.CallID)}
		output.Output.OfString = param.NewOpt(result.Marked())
		out = append(out, responses.ResponseInputItemUnionParam{OfFunctionCallOutput: output})
	}
	if len(m.Images) > 0 {
		out = append(out, illustrated(m))
	} else if m.Text != "" {
		out = append(out, responses.ResponseInputItemParamOfMessage(m.Text, responses.EasyInputMessageRole(m.Role)))
	}
	for _, call := range m.Calls {
		out = append(out, responses.ResponseInputItemParamOfFunctionCall(call.Arguments, call.ID, call.Name))
	}
	return out
}
