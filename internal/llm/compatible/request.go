package compatible

import (
	"encoding/json"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"

	"github.com/draftproof/draftproof/internal/llm"
)

func params(model string, request llm.Request) sdk.ChatCompletionNewParams {
	p := sdk.ChatCompletionNewParams{Model: model}
	p.StreamOptions.IncludeUsage = sdk.Bool(true)
	for _, tool := range request.Tools {
		function := sdk.FunctionDefinitionParam{Name: tool.Name, Description: sdk.String(tool.Description)}
		function.SetExtraFields(map[string]any{"parameters": tool.Schema})
		p.Tools = append(p.Tools, sdk.ChatCompletionFunctionTool(function))
	}
	if request.System != "" {
		p.Messages = append(p.Messages, sdk.SystemMessage(request.System))
	}
	for _, m := range request.Messages {
		if m.Role == llm.Assistant {
			p.Messages = append(p.Messages, assistant(m))
			continue
		}
		for _, result := range m.Results {
			p.Messages = append(p.Messages, sdk.ToolMessage(result.Marked(), result.CallID))
		}
		if len(m.Images) > 0 {
			p.Messages = append(p.Messages, illustrated(m))
		} else if m.Text != "" {
			p.Messages = append(p.Messages, sdk.UserMessage(m.Text))
		}
	}
	return p
}

func illustrated(m llm.Message) sdk.ChatCompletionMessageParamUnion {
	var parts []sdk.ChatCompletionContentPartUnionParam
	for _, image := range m.Images {
		parts = append(parts, sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: image.DataURL()}))
	}
	return sdk.UserMessage(append(parts, sdk.TextContentPart(m.Text)))
}

func assistant(m llm.Message) sdk.ChatCompletionMessageParamUnion {
	if m.Raw != nil {
		return param.Override[sdk.ChatCompletionMessageParamUnion](json.RawMessage(m.Raw))
	}
	message := sdk.AssistantMessage(m.Text)
	for _, call := range m.Calls {
		message.OfAssistant.ToolCalls = append(message.OfAssistant.ToolCalls, sdk.ChatCompletionMessageToolCallUnionParam{
			OfFunction: &sdk.ChatCompletionMessageFunctionToolCallParam{
				ID:       call.ID,
				Function: sdk.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: call.Arguments},
			},
		})
	}
	return message
}
