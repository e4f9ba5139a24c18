error-label = error:{" "}
