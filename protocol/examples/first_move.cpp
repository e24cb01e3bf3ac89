#include <iostream>
#include <string>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        const std::string legal = line.substr(line.find("[[") + 2);  // "0,1],[0,2],..."
        std::cout << std::stoi(legal) << ' ' << std::stoi(legal.substr(legal.find(',') + 1)) << '\n'
                  << std::flush;
    }
}
