def code(expression, heading="double(n: int) -> int"):
    return f"```python\ndef {heading}:\n    return {expression}\n```"
