"""Having a model write a tool: prompt, clean up, vet, try, retry."""
