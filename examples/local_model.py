"""A model on your own machine as the inspector of steps that the rules propose.

It needs the extra `local`, and downloads about 700 MB on its first run.
"""

from got import GraphOfThought, load_model

model = load_model("hf:HuggingFaceTB/SmolLM2-360M-Instruct", temperature=0, reply_tokens=48)

# A model this small can redo a sum, but its yes or no is near chance.
solver = GraphOfThought(inspector_llm=model, inspectors=1, lenses=["recompute"], calculator=False)

result = solver.invoke("Make 24 from 2 3 4")
for step in result.steps:
    print(f"{step.number}. {step.text} Checked by {', '.join(step.checked_by)}.")
print(f"{result.answer or result.reason} ({result.status})")
